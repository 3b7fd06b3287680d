// Talking to the server.
import { Refusal } from "../../report/static/dom.js";
import { preference } from "../../report/static/shell.js";
import { accepted } from "../../report/static/source.js";
import { chosenStory } from "../../report/static/stories.js";

const GONE = "Inquit is not answering. Start it again with: inquit serve";

/** The token comes in the address that `inquit serve` prints. It is kept, and taken out of the address. */
const arrivedWith = new URLSearchParams(location.search).get("token");
if (arrivedWith) {
  preference("token", arrivedWith);
  history.replaceState(null, "", location.pathname + location.hash);
}

async function answered(address, request) {
  const response = await fetch(address, request).catch(() => {
    throw new Refusal(GONE);
  });
  if (response.ok) return response;
  const { refusal } = await response.json().catch(() => ({}));
  throw new Refusal(refusal ?? "Something went wrong. The terminal that runs Inquit says more.");
}

export const get = async (address) => accepted(await (await answered(address)).json());

export async function send(address, body = {}, method = "POST") {
  const headers = { "X-Inquit-Token": preference("token") ?? arrivedWith ?? "" };
  const response = await answered(address, {
    method,
    headers,
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  return accepted(await response.json());
}

/** The address and name of a file that the server makes; its refusal, if it cannot. */
export async function fetchFile(address) {
  const response = await answered(address);
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  return [name, URL.createObjectURL(await response.blob())];
}

/** Whose layer this page shows and changes, if it is an annotator's. */
export const annotator = new URLSearchParams(location.search).get("annotator");

export function withOptions(path, options = {}) {
  const given = Object.entries({ annotator, story: chosenStory, ...options }).filter(([, value]) => value != null);
  return given.length ? `${path}?options=${encodeURIComponent(JSON.stringify(Object.fromEntries(given)))}` : path;
}

let vegaLoaded;

/** The source for a page whose server has `api/NAME` and `download/TABLE.csv` beside it. */
export const liveSource = {
  live: true,
  has: () => true,
  get: (name, options) => get(withOptions(`api/${name}`, options)),
  fileOf: (name, options, type) => withOptions(`download/${name}.${type}`, options),
  vega() {
    vegaLoaded ??= import("/static/vega.js");
    return vegaLoaded;
  },
};
