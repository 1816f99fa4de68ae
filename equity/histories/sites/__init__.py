"""Text to hand records: one module for each site, which reads and does no sums.

A site that writes a hand as lines of text has

    HEADER: a pattern that matches the start of a hand's first line
    hand_id(lines): the id, or None if it cannot be told
    read(lines): the Record, from its stripped lines that are not empty. Raises UnreadableError

and one that writes a whole document has

    recognises(head): whether a file that starts like this is the site's
    hands(text): each Record or Unread. Raises UnreadableError if none can be read

Open Hand History has those too, but is first cut into parts, since its files may be long.
Each hand comes with a text of its own, which the same reader can read alone.
"""
