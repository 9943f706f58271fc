import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { choices, describe, isNumeric, type Parameter } from "./arguments";

interface FieldProps {
  parameter: Parameter;
  text: string;
  onText(text: string): void;
}

export function Field({ parameter, text, onText }: FieldProps): JSX.Element {
  const { name, schema, required } = parameter;
  const { minimum, maximum } = schema;
  const id = useId();
  const options = choices(schema);
  const value = {
    value: text,
    onInput: (event: Event) => onText((event.currentTarget as HTMLInputElement).value),
  };
  const control = { ...value, id, "aria-describedby": `${id}-help` };
  const numeric = { min: minimum, max: maximum, step: schema.type === "integer" ? 1 : "any" };
  return (
    <div class="field">
      <p class="field-head">
        <label for={id}>{name}</label>
        <span>{describe(parameter)}</span>
      </p>
      <p id={`${id}-help`} class="help">
        {schema.description}
      </p>
      <div class="controls">
        {options ? (
          <select {...control}>
            {!required && schema.default === undefined && <option value="">(left out)</option>}
            {options.map((option) => (
              <option key={option} value={option}>
                {option}
              </option>
            ))}
          </select>
        ) : isNumeric(schema) ? (
          <>
            {minimum !== undefined && maximum !== undefined && (
              // The number beside it takes the arrow keys too, so the slider is only for a pointer.
              <input
                type="range"
                {...numeric}
                step={schema.type === "integer" ? 1 : (maximum - minimum) / 100}
                {...value}
                tabIndex={-1}
                aria-hidden
              />
            )}
            <input type="number" {...numeric} {...control} />
          </>
        ) : (
          <input type="text" autocomplete="off" spellcheck={false} {...control} />
        )}
      </div>
    </div>
  );
}
