import { Problem } from "../../../contract/problem.js";
import { LANGUAGES } from "../../../core/language.js";
import { seatOf, watchLink } from "../access/authorise.js";
import type { RequestContext } from "../context.js";
import { delayOf } from "./delay.js";
import type { AnyRecord, Refused, Resource, Viewer } from "./resource.js";

export interface Representation {
  readonly body: object;
  readonly etag: string;
}

/** The fields that every view of a whole record has. */
export const storedFields = (
  { id, version, expiresAt }: AnyRecord,
  viewer: Viewer,
): { id: string; version: number; watchLink: string; expiresAt: string } => ({
  id,
  version,
  watchLink: viewer.watchLink,
  expiresAt: viewer.dateOf(1000 * expiresAt),
});

interface DelayedViewer extends Viewer {
  readonly delay: number;
}

function viewerOf<R extends AnyRecord>(
  context: RequestContext,
  resource: Resource<R>,
  record: R,
  seat: number | null,
): DelayedViewer {
  const delay = delayOf(context, resource, record);
  return {
    language: context.language,
    seat,
    watchLink: watchLink(context, resource.name, record.id),
    dateOf: (time) => new Date(time + (record.lag ?? 0) + delay).toISOString(),
    delay,
  };
}

/** The version, then whatever else makes one view differ from another. */
function etagOf({ version }: AnyRecord, viewer: DelayedViewer, body: object, progress: number[] = []): string {
  const parts: (string | number)[] = [version, ...progress];
  if (viewer.delay !== 0) parts.push(`delay${viewer.delay}`);
  if (viewer.seat !== null && "you" in body) parts.push(`seat${viewer.seat}`);
  if (viewer.language !== LANGUAGES[0]) parts.push(viewer.language);
  return parts.join(".");
}

/** The view of a record that needs no further reads, such as a new one. */
export function plainView<R extends AnyRecord>(
  context: RequestContext,
  resource: Resource<R>,
  record: R,
  seat: number | null,
): Representation {
  const viewer = viewerOf(context, resource, record, seat);
  const body = resource.view(record, viewer);
  return { body, etag: etagOf(record, viewer, body) };
}

/** A record as this caller sees it. */
export async function represent<R extends AnyRecord>(
  context: RequestContext,
  resource: Resource<R>,
  record: R,
  seat = seatOf(context, record.seats),
): Promise<Representation> {
  const viewer = viewerOf(context, resource, record, seat);
  const { body, progress } = await resource.show(context, record, viewer);
  return { body, etag: etagOf(record, viewer, body, progress) };
}

/** An illegal move comes with the view's rules. Any other refusal comes with the state that stands in the way. */
export const refusalWith = ({ body, etag }: Representation, { code, detail }: Refused): Problem =>
  new Problem(
    code,
    detail,
    code === "illegal_move" ? { rules: Reflect.get(body, "rules") } : { current: body, headers: { ETag: `"${etag}"` } },
  );
