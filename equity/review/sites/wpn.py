import re

HEADER = re.compile("(?!)")
