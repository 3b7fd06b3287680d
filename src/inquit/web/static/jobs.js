// Following analyses as they run.
import { h, link } from "../../report/static/dom.js";
import { percent } from "../../report/static/wording.js";
import { get, send } from "./api.js";

const PAUSE = 600;

const isActive = (job) => ["waiting", "running"].includes(job.state);

export const dismiss = (job) => send(`/api/jobs/${job.id}`, {}, "DELETE");

/** A function that starts telling `listener` of the jobs, until none is active. */
export function watcher(listener) {
  let timer;
  return async function look() {
    const { jobs } = await get("/api/jobs");
    await listener(jobs);
    clearTimeout(timer);
    if (jobs.some(isActive)) timer = setTimeout(look, PAUSE);
  };
}

export function jobLine(job, changed) {
  const doing = job.state === "waiting" ? "Waiting its turn" : `${job.doing ?? "Starting"}… ${percent(job.share ?? 0)}`;
  const stop = link(isActive(job) ? "Cancel" : "Dismiss", () => dismiss(job).then(changed), { id: `job-${job.id}` });
  return h(
    "div.job",
    { class: job.state },
    h("header", h("span", job.name), h("span.tools", stop)),
    isActive(job)
      ? [h("progress", { value: job.share ?? 0, "aria-label": job.name }), h("p", doing)]
      : h("p", { role: "alert" }, job.reason),
  );
}
