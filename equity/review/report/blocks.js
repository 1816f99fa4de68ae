// The report's data, as blocks.py has packed it.

const blocks = (kind) => findAll(`[data-block="${kind}"]`);

/** The rows of one block. @param {HTMLElement} script */
async function inflate(script) {
  const text = atob(script.textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  const columns = await new Response(stream).json();
  const fields = Object.keys(columns);
  const rows = (columns[fields[0]] ?? []).map(() => ({ ...columns })); // one shape keeps them small
  for (const field of fields) for (let at = 0; at < rows.length; at++) rows[at][field] = columns[field][at];
  return rows;
}

const load = async (kind) => (await Promise.all(blocks(kind).map(inflate))).flat();

async function detailsOf({ number }) {
  const rows = await inflate(blocks("details")[Math.floor(number / settings.blockSize)]).catch(fail);
  return rows[number % settings.blockSize];
}

/** @returns {never} */
function fail(error) {
  const text = `The report is damaged, or this browser is too old for it (${error.message}).`;
  Object.assign(find("#failure"), { hidden: false, textContent: text });
  throw error;
}
