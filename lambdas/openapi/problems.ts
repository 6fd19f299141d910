import * as z from "zod";
import { DEFAULT_ALLOWANCES } from "../../contract/limits.js";
import { say } from "../../contract/messages.js";
import { invalid, notFound, PROBLEM_STATUS, Problem, type ProblemCode } from "../../contract/problem.js";
import { rateLimited } from "../engine/access/allowance.js";
import { refusalWith } from "../engine/records/representation.js";
import type { Refused, Resource } from "../engine/records/resource.js";
import { LOST_RACE, STALE } from "../engine/routes/action.js";
import { MAX_BODY_BYTES } from "../http/body.js";
import { toProblem } from "../http/respond.js";
import { Unavailable } from "../unavailable.js";
import { idOf } from "./json-schema.js";

export const CODES = Object.keys(PROBLEM_STATUS) as ProblemCode[];

/** These come with `current`, the state that stands in the way. */
const isAboutState = (code: ProblemCode): boolean => [409, 412].includes(PROBLEM_STATUS[code]);

function fieldsFor(codes: ProblemCode[]): z.ZodRawShape {
  return {
    type: z.string().describe("A link to this code's section of /docs."),
    title: z.string(),
    status: z.int().meta({ enum: [...new Set(codes.map((code) => PROBLEM_STATUS[code]))] }),
    code: z.enum(codes),
    detail: z.string().describe("How to mend the call."),
    errors: z.array(fieldError).optional().describe("With a 400."),
    rules: z.array(z.string()).optional().describe("With `illegal_move`."),
    exceedsAllowance: z.literal(true).optional().describe("With a 429 that no wait will mend."),
  };
}

const fieldError = z.object({ field: z.string(), message: z.string() }).meta({ id: "FieldError" });

const otherFields = fieldsFor(CODES.filter((code) => !isAboutState(code)));

/** Of a route that has no stored state to show. */
export const requestProblem = z.object(otherFields).meta({ id: "RequestProblem" });

const byView = new Map<z.ZodType, z.ZodType>();

/** The two kinds share no code and no status, so a check of either tells a client that `current` is there. */
export function problemAbout(view: z.ZodType): z.ZodType {
  const kinds = [
    z.object({ ...fieldsFor(CODES.filter(isAboutState)), current: view }),
    z.object({ ...otherFields, current: view.optional() }),
  ] as const;
  const schema = byView.get(view) ?? z.xor(kinds).meta({ id: `${idOf(view)}Problem` });
  byView.set(view, schema);
  return schema;
}

export const anyProblem = (views: z.ZodType[]): z.ZodType =>
  z
    .object({ ...fieldsFor(CODES), current: z.union(views).optional().describe("With a 409 or a 412.") })
    .meta({ id: "Problem" });

const COMMON_EXAMPLES = [
  invalid("sede", say("unknownField")),
  new Problem("unauthorized", say("noToken")),
  new Problem("forbidden", say("wrongToken")),
  notFound(),
  new Problem("too_large", say("tooLarge", MAX_BODY_BYTES / 1024)),
  new Problem("idempotency_mismatch", say("keyReused")),
  rateLimited("caller", 1, DEFAULT_ALLOWANCES.caller, 600),
  toProblem(new Error()),
  toProblem(new Unavailable("store", undefined)),
];

function refusalExamples(resource: Resource): Problem[] {
  const record = resource.example();
  const watchLink = `https://games.example/play/${resource.name}/${record.id}`;
  const dateOf = (time: number): string => new Date(time).toISOString();
  const current = resource.view(record, { language: "en", seat: 0, watchLink, dateOf });
  const toExample = (refused: Refused): Problem => refusalWith({ body: current, etag: "" }, refused);
  const fitsNewRecord = ({ code }: Refused): boolean => code !== "game_over";
  return [...Object.values<Refused>(resource.refusals).filter(fitsNewRecord), LOST_RACE, STALE].map(toExample);
}

/** A problem with this status, made by the code that makes the real ones. */
export const exampleOf = (status: number, resource?: Resource): object | undefined =>
  [...(resource ? refusalExamples(resource) : []), ...COMMON_EXAMPLES]
    .find(({ code }) => PROBLEM_STATUS[code] === status)
    ?.body("en");
