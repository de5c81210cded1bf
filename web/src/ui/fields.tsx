// The parts of forms.

import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  options: [value: Value, text: ComponentChildren, isDisabled?: boolean][];
  onChange: (value: Value) => void;
}

/** Radio buttons that look like one control. */
export function Choice<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      {options.map(([option, text, isDisabled]) => (
        <label key={option}>
          <input
            type="radio"
            name={name}
            checked={option === value}
            disabled={isDisabled}
            onChange={() => onChange(option)}
          />
          {text}
        </label>
      ))}
    </div>
  );
}

export function Toggle({ label, state }: { label: string; state: Signal<boolean> }) {
  return (
    <label class="toggle">
      <input type="checkbox" checked={state.value} onChange={() => (state.value = !state.value)} />
      {label}
    </label>
  );
}

interface NumberProps {
  label: string;
  name: string;
  min: number;
  max: number;
  /** With one, the field may stay empty. */
  placeholder?: string;
  /** Holds what is typed, for a field that must outlive its panel. */
  state?: Signal<string>;
}

export function NumberField({ label, state, ...rest }: NumberProps) {
  return (
    <label class="field">
      {label}
      <input
        type="number"
        value={state?.value}
        onInput={({ currentTarget }) => state && (state.value = currentTarget.value)}
        required={rest.placeholder === undefined}
        {...rest}
      />
    </label>
  );
}

export interface Fields {
  text: (name: string) => string;
  number: (name: string) => number | undefined;
  /** The value of the button that was pressed. */
  button: string | undefined;
}

/** A handler for a form's submission, which the browser calls only if all fields are valid. */
export function submitted(action: (fields: Fields) => unknown) {
  return (event: SubmitEvent) => {
    event.preventDefault();
    const data = new FormData(event.target as HTMLFormElement);
    const text = (name: string) => {
      const value = data.get(name);
      return typeof value === "string" ? value : "";
    };
    const number = (name: string) => (text(name) === "" ? undefined : Number(text(name)));
    void action({ text, number, button: (event.submitter as HTMLButtonElement | null)?.value });
  };
}

/** For a button whose meaning changes when it is pressed, so that the second click of a double one would undo the first. */
export function ignoreSecondClick(event: MouseEvent) {
  if (event.detail > 1) event.preventDefault();
}

export const MOST_SEED = 2 ** 32 - 1;
