// Following analyses as they run.
import { h, link } from "../../report/static/dom.js";
import { percent } from "../../report/static/wording.js";
import { get, send } from "./api.js";

const PAUSE = 600;

export const isActive = (job) => ["waiting", "running"].includes(job.state);

export const dismiss = (job) => send(`/api/jobs/${job.id}`, {}, "DELETE");

/** A function that starts telling `listener` of the jobs at `address`, until none is active. */
export function watcher(listener, address = "/api/jobs") {
  let timer;
  return async function look() {
    const { jobs } = await get(address);
    await listener(jobs);
    clearTimeout(timer);
    if (jobs.some(isActive)) timer = setTimeout(look, PAUSE);
  };
}

function headline(job) {
  if (!job.again) return job.name;
  return job.state === "done" ? `${job.name} has been analysed again` : `Analysing ${job.name} again`;
}

function details(job) {
  if (job.state === "failed") return h("p", { role: "alert" }, job.reason);
  if (job.state === "done") return job.notes.map((line) => h("p", line));
  const share = job.share ?? 0;
  const doing = job.state === "waiting" ? "Waiting its turn" : `${job.doing ?? "Starting"}… ${percent(share)}`;
  return [h("progress", { value: share, "aria-label": job.name }), h("p", { "aria-hidden": "true" }, doing)];
}

/** `changed` is called once the user has cancelled or dismissed the job. */
export function jobLine(job, changed) {
  const stop = link(isActive(job) ? "Cancel" : "Dismiss", () => dismiss(job).then(changed), { id: `job-${job.id}` });
  const header = h("header", h("span", headline(job)), h("span.tools", stop));
  return h("div.job", { class: job.state }, header, details(job));
}
