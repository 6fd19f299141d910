import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { readCode, type Size } from "../../core/noel/code.js";
import { Form, Input, textOf } from "../ui/forms.js";
import { common } from "../ui/messages.js";
import { t } from "./messages.js";

interface CodeFormProps {
  readonly size: Size;
  readonly class: string;
  /** The code is undefined if none was given. */
  onSubmit(code: string | undefined, data: FormData): unknown;
  onInput?(): void;
  readonly children: ComponentChildren;
}

/** A form that reads its `CodeField` as the API would, and says beside the field what a code must be. */
export function CodeForm({ size, onSubmit, ...form }: CodeFormProps): VNode {
  const [error, setError] = useState<string>();
  function submit(data: FormData): void {
    const text = textOf(data, "code");
    const read = text === undefined ? { code: undefined } : readCode(text, size);
    setError("fault" in read ? t.codeRule(size.length, size.base - 1) : undefined);
    if ("code" in read) onSubmit(read.code, data);
  }
  return <Form {...form} onSubmit={submit} errors={{ code: error }} />;
}

export const CodeField = ({ label, size, isOptional }: { label: string; size: Size; isOptional?: boolean }): VNode => (
  <Input
    label={label}
    name="code"
    class="code"
    inputMode="numeric"
    autocomplete="off"
    placeholder={isOptional ? common.random : t.digits(size.length)}
    required={!isOptional}
    pattern=".*\S.*"
  />
);
