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

type Typed = Omit<Control<string>, "value"> &
  Partial<Range> & { value?: string | number; placeholder?: string };

/** It reports its text only once that is confirmed, and a redraw does not undo the typing before then. */
function TypedField({ type, label, value, onChange, ...attributes }: Typed & { type: "number" | "text" }) {
  const id = useId();
  const [draft, setDraft] = useState<string>();
  return (
    <div class={`field ${type}-field`}>
      <label for={id}>{label}</label>
      <input
        id={id}
        {...(type === "number" ? { type } : { type: "text" })}
        {...attributes}
        spellcheck={false}
        autocapitalize="off"
        value={draft ?? value ?? ""}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => {
          setDraft(undefined);
          onChange(event.currentTarget.value.trim());
        }}
      />
    </div>
  );
}

/** An empty field gives `undefined`. The library judges the value, so that its message says what is valid. */
export function NumberField(props: Control<number | undefined> & Partial<Range> & { placeholder?: string }) {
  return (
    <TypedField
      {...props}
      type="number"
      onChange={(text) => props.onChange(text ? Number(text) : undefined)}
    />
  );
}

/** An empty field gives `undefined`. */
export function TextField(props: Control<string | undefined> & { placeholder?: string }) {
  return <TypedField {...props} type="text" onChange={(text) => props.onChange(text || undefined)} />;
}

export function Checkbox({ label, value, onChange }: Control<boolean>) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
