import type { VNode } from "preact";
import { type ApiError, requestTo } from "../../client/client.js";
import { useRead } from "../data/queries.js";
import { language } from "../language.js";
import { Check, Choices } from "../ui/forms.js";
import { ReadNotice } from "../ui/screen.js";

/** The title. In English it is followed by the name that the terminal and the API use, if that is another. */
const fullTitle = ({ name, title }: { name: string; title: string }): string =>
  language !== "en" || title.toLowerCase() === name ? title : `${title} (${name})`;

/** Gives each solver's title in the page's language, or its name in the API if the titles cannot be had. */
export function useSolverTitles(): { titleOf(name: string | null): string; isKnown: boolean; failure?: ApiError } {
  const { view, failure } = useRead(requestTo("GET /v1/solvers", {}));
  function titleOf(name: string | null): string {
    if (!view && !failure) return "…";
    const solver = view?.solvers.find((each) => each.name === name);
    return solver ? fullTitle(solver) : (name ?? "");
  }
  return { titleOf, isKnown: view !== undefined, failure };
}

export const SolverTitle = ({ name }: { name: string }): VNode => <>{useSolverTitles().titleOf(name)}</>;

interface SolverChoicesProps {
  readonly label: string;
  readonly name: string;
  readonly type: "radio" | "checkbox";
  readonly initial: string[];
}

export function SolverChoices({ label, name, type, initial }: SolverChoicesProps): VNode {
  const { view, failure } = useRead(requestTo("GET /v1/solvers", {}));
  return (
    <Choices label={label} name={name}>
      <ReadNotice failure={view ? undefined : failure} />
      {view?.solvers.map((solver) => (
        <Check
          key={solver.name}
          type={type}
          name={name}
          value={solver.name}
          initial={initial.includes(solver.name)}
          label={
            <>
              <strong>{fullTitle(solver)}</strong> <small class="muted">{solver.description}</small>
            </>
          }
        />
      ))}
    </Choices>
  );
}
