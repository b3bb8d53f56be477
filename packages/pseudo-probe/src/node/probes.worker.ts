import { type TransferListItem, workerData } from "node:worker_threads";
import { openBinary } from "@profkit/binary";
import { toHex } from "@profkit/primitives";
import { openFile } from "@profkit/primitives/node";
import { type DecodePlan, runBatch } from "../decode-plan.js";
import { readDescriptorColumns } from "../descriptor-reader.js";
import { joinSections, layOutCode } from "../probe-sections.js";
import { type Assignment, Counter, type Order, type Report } from "./messages.js";

const PAGE_BYTES = 4096;

const { path, section, counters, port } = workerData as Assignment;
const { object } = openBinary(openFile(path));
const layout = layOutCode(object);
const probes = joinSections(object, "probes", layout);
const [ourId, theirId] = [object.buildId, section.buildId].map((id) => id && toHex(id));

function showLife(): void {
  Atomics.add(counters, Counter.signsOfLife, 1);
  Atomics.notify(counters, Counter.signsOfLife);
}

function perform(task: Report["task"], work: () => NonNullable<Report["result"]>): void {
  try {
    const result = work();
    const arrays = ArrayBuffer.isView(result) ? [result] : Object.values(result).flat().filter(ArrayBuffer.isView);
    port.postMessage(
      { task, result } satisfies Report,
      arrays.map(({ buffer }) => buffer as TransferListItem),
    );
  } catch {
    // The main thread does the task again, and so meets the error itself.
    port.postMessage({ task } satisfies Report);
  }
  showLife();
}

function touchPages(columns: readonly ArrayBufferView[]): void {
  const claim = (): ArrayBufferView | undefined => columns[Atomics.add(counters, Counter.nextColumn, 1)];
  for (let column = claim(); column; column = claim()) {
    const bytes = new Uint8Array(column.buffer);
    // A write that changes nothing, since another thread may already be filling the page.
    for (let at = 0; at < bytes.length && Atomics.load(counters, Counter.hasPlan) === 0; at += PAGE_BYTES)
      Atomics.compareExchange(bytes, at, 0, 0);
  }
}

function decodeBatches(plan: DecodePlan): void {
  const claim = (): number => Atomics.add(counters, Counter.nextBatch, 1);
  for (let batch = claim(); batch + 1 < plan.starts.length; batch = claim()) {
    perform(batch, () => runBatch(probes, plan, batch));
  }
}

if (probes.byteLength === section.byteLength && ourId === theirId) {
  if (Atomics.exchange(counters, Counter.descriptorsTaken, 1) === 0) {
    const options = { littleEndian: object.littleEndian, onProgress: showLife };
    perform("descriptors", () => readDescriptorColumns(joinSections(object, "descriptors", layout), options));
  }
  port.on("message", (order: Order) => ("plan" in order ? decodeBatches(order.plan) : touchPages(order.touch)));
}
