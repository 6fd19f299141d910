import { type ComponentChildren, createContext, type InputHTMLAttributes, type VNode } from "preact";
import { useContext, useEffect, useId, useRef, useState } from "preact/hooks";
import type { Typed } from "../../contract/fields.js";
import type { Creation } from "../data/creation.js";
import { creationFailure } from "../data/messages.js";
import type { Delivery } from "../data/outbox.js";
import { Button, Notice } from "./controls.js";
import { common } from "./messages.js";

/** What is wrong, by the name of the control. */
export type FieldErrors = Readonly<Record<string, string | undefined>>;

const Errors = createContext<FieldErrors>({});

/** The server's complaints, by its own name for each field. */
export const fieldErrorsOf = (delivery?: Delivery): FieldErrors =>
  Object.fromEntries(delivery?.failure.problem?.errors?.map(({ field, message }) => [field, message]) ?? []);

interface FormProps {
  onSubmit(data: FormData): unknown;
  /** A question about what the form held no longer stands once that is edited. */
  onInput?(): void;
  readonly errors?: FieldErrors;
  readonly class?: string;
  /** It checks its own fields, in place of the browser. */
  readonly noValidate?: boolean;
  readonly children: ComponentChildren;
}

export function Form({ onSubmit, onInput, errors = {}, children, class: className, noValidate }: FormProps): VNode {
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onSubmit(new FormData(event.currentTarget as HTMLFormElement));
  }
  return (
    <form class={className} noValidate={noValidate} onSubmit={submit} onInput={onInput}>
      <Errors.Provider value={errors}>{children}</Errors.Provider>
    </form>
  );
}

/** A field's text, or undefined if it is blank, which the API takes as "use the default". */
export const textOf = (data: FormData, name: string): Typed | undefined =>
  (String(data.get(name) ?? "").trim() as Typed) || undefined;

export const textsOf = (data: FormData, name: string): Typed[] => data.getAll(name).map(String) as Typed[];

const FieldError = ({ id, text }: { id: string; text?: string }): VNode => (
  <div id={id} role="alert" class="field-error">
    {text}
  </div>
);

type InputProps = InputHTMLAttributes<HTMLInputElement> & { readonly label: string; readonly name: string };

/** A labelled input, with its form's complaint about it beneath. */
export function Input({ label, ...attributes }: InputProps): VNode {
  const error = useContext(Errors)[attributes.name];
  const errorId = useId();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!error) return;
    input.current?.closest("details")?.setAttribute("open", "");
    input.current?.focus();
  }, [error]);
  return (
    <div class="field">
      <label>
        <span>{label}</span>
        <input {...attributes} ref={input} aria-invalid={error !== undefined} aria-describedby={errorId} />
      </label>
      <FieldError id={errorId} text={error} />
    </div>
  );
}

interface SelectProps {
  readonly label: string;
  readonly name: string;
  readonly options: [value: string, text: string][];
  readonly initial?: string;
  onChoose?(value: string): void;
}

export function Select({ label, name, options, initial, onChoose }: SelectProps): VNode {
  const [value, setValue] = useState(initial ?? options[0][0]);
  function choose(chosen: string): void {
    setValue(chosen);
    onChoose?.(chosen);
  }
  return (
    <div class="field">
      <label>
        <span>{label}</span>
        <select name={name} value={value} onChange={(event) => choose(event.currentTarget.value)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}

interface CheckProps {
  readonly label: ComponentChildren;
  readonly name: string;
  readonly value?: string;
  readonly initial?: boolean;
  readonly type?: "checkbox" | "radio";
}

export const Check = ({ label, name, value = "on", initial, type = "checkbox" }: CheckProps): VNode => (
  <label class="check">
    <input type={type} name={name} value={value} defaultChecked={initial} />
    <span>{label}</span>
  </label>
);

/** Several checks of one name. */
export function Choices({
  label,
  name,
  children,
}: {
  label: string;
  name: string;
  children: ComponentChildren;
}): VNode {
  const errorId = useId();
  return (
    <fieldset class="stack" aria-describedby={errorId}>
      <legend>{label}</legend>
      {children}
      <FieldError id={errorId} text={useContext(Errors)[name]} />
    </fieldset>
  );
}

/** It tells of a failure unless the form shows that beside a field. */
export function StartButton({ creation: { isBusy, delivery } }: { creation: Creation }): VNode {
  const isBesideField = Object.values(useContext(Errors)).some(Boolean);
  return (
    <>
      <Notice text={delivery && !isBesideField && creationFailure(delivery)} />
      <Button look="primary" isBusy={isBusy}>
        {common.start}
      </Button>
    </>
  );
}
