import { Problem } from "../../../contract/problem.js";
import { LANGUAGES } from "../../../core/language.js";
import { seatOf, watchLink } from "../access/authorise.js";
import type { RequestContext } from "../context.js";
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
  expiresAt: new Date(expiresAt * 1000).toISOString(),
});

/** A record as this caller sees it, with whatever other items its view needs. */
export const represent = async <R extends AnyRecord>(
  context: RequestContext,
  resource: Resource<R>,
  record: R,
  seat = seatOf(context, record.seats),
): Promise<Representation> => show(context, resource, (await resource.gather?.(context, record)) ?? record, seat);

/** Pure. The tag is the version, then whatever else makes one view differ from another. */
export function show<R extends AnyRecord>(
  context: RequestContext,
  resource: Resource<R>,
  record: R,
  seat: number | null,
): Representation {
  const { language } = context;
  const body = resource.view(record, { language, seat, watchLink: watchLink(context, resource.name, record.id) });
  const tag = [
    record.version,
    ...(resource.progress?.(record) ?? []),
    ...(seat !== null && "you" in body ? [`seat${seat}`] : []),
    ...(language === LANGUAGES[0] ? [] : [language]),
  ];
  return { body, etag: tag.join(".") };
}

/** An illegal move comes with the rules. Any other refusal comes with the state that stands in the way. */
export async function problemWith<R extends AnyRecord>(
  context: RequestContext,
  resource: Resource<R>,
  record: R,
  { code, detail }: Refused,
): Promise<Problem> {
  if (code === "illegal_move") return new Problem(code, detail, { rules: resource.rules?.(record, context.language) });
  const { body, etag } = await represent(context, resource, record);
  return new Problem(code, detail, { current: body, headers: { ETag: `"${etag}"` } });
}
