import { useId, useState } from "preact/hooks";
import { number } from "./format";

interface Control<Value> {
  label: string;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** From each value to the words that the user sees. */
type Options<Key extends string> = { options: Record<Key, string> };

const entriesOf = <Key extends string>(options: Record<Key, string>) =>
  Object.entries(options) as [Key, string][];

/** The `title` of each entry of a table, as options. */
export function titlesOf<Key extends string>(table: Record<Key, { title: string }>): Record<Key, string> {
  const entries = Object.entries<{ title: string }>(table).map(([key, { title }]) => [key, title]);
  return Object.fromEntries(entries);
}

/** A few choices, all in view. */
export function Choice<Key extends string>(
  props: Omit<Control<Key>, "value"> & Options<Key> & { value?: Key },
) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class="choice">
        {entriesOf(props.options).map(([key, text]) => (
          <label key={key}>
            <input
              type="radio"
              name={group}
              checked={key === props.value}
              onChange={() => props.onChange(key)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<Key extends string>({ label, value, options, onChange }: Control<Key> & Options<Key>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as Key)}>
        {entriesOf(options).map(([key, text]) => (
          <option key={key} value={key}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface Range {
  min: number;
  max: number;
  step?: number;
}

export function Slider(props: Control<number> & Range & { text?: string }) {
  const { label, value, min, max, step = 1, text = number(value), onChange } = props;
  const id = useId();
  return (
    <div class="field slider">
      <label for={id}>{label}</label>
      <span class="slider-value">{text}</span>
      <input
        id={id}
        type="range"
        {...{ min, max, step, value }}
        aria-valuetext={text}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** An empty field gives `undefined`. The library judges the value, so that its message says what is valid. */
export function NumberField(props: Control<number | undefined> & Partial<Range> & { placeholder?: string }) {
  const { label, value, onChange, ...attributes } = props;
  const id = useId();
  // Kept apart from `value`, so that a redraw does not undo typing that is not yet confirmed.
  const [draft, setDraft] = useState<string>();
  return (
    <div class="field number-field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="number"
        {...attributes}
        value={draft ?? value ?? ""}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={({ currentTarget: input }) => {
          setDraft(undefined);
          onChange(input.value === "" ? undefined : input.valueAsNumber);
        }}
      />
    </div>
  );
}

/** An empty field gives `undefined`. */
export function TextField({
  label,
  value,
  onChange,
  placeholder,
}: Control<string | undefined> & { placeholder?: string }) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        placeholder={placeholder}
        spellcheck={false}
        autocapitalize="off"
        value={draft ?? value ?? ""}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={({ currentTarget: input }) => {
          setDraft(undefined);
          onChange(input.value.trim() || undefined);
        }}
      />
    </div>
  );
}

export function Checkbox({ label, value, onChange }: Control<boolean>) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
