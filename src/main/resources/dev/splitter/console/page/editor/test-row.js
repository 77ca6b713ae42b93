import { html } from "../lib/preact.js";
import { useSettings } from "../lib/settings.js";
import { Chips, Combobox } from "../components/combobox.js";
import { Select } from "../components/inputs.js";

const KIND_LABELS = { TEXT: "text", NUMBER: "number", FIELD: "field" };

function Values({ row, operator, fields, invalid, onValues }) {
  const isField = row.valueKind === "FIELD";
  const suggestions = fields.byPath.get(row.field)?.suggestions[row.valueKind] ?? [];
  const options = isField ? fields.options : suggestions.map((value) => ({ value }));
  const box = (index, label, placeholder) => html`
    <${Combobox} aria-label=${label} placeholder=${placeholder} options=${options} value=${row.values[index] ?? ""}
      aria-invalid=${String(invalid)} onValue=${(value) => onValues(Object.assign(Array.from({ length: index }, () => ""), row.values, { [index]: value }))} />
  `;
  switch (operator.takes) {
    case "LIST":
      return html`<${Chips} aria-label="Values" placeholder=${row.values.length > 0 ? "Add" : "Type a value, then Enter"} aria-invalid=${String(invalid)}
        options=${options} values=${row.values} onValues=${onValues} />`;
    case "TWO":
      return html`${box(0, "From", "From")}${box(1, "To", "To")}`;
    default:
      return box(0, isField ? "Other field" : "Value", isField ? "Another field" : "Value");
  }
}

/** A field, an operator and its values. The server says which operators fit a field, and what each takes. */
export function TestRow({ row, fields, invalid, fieldAtFault, onChange }) {
  const { operators } = useSettings();
  const named = (id) => operators.find((operator) => operator.id === id);
  const operator = named(row.operator);
  const fitting = fields.byPath.get(row.field)?.operators;

  function withOperator(base, id) {
    const { kinds, takes } = named(id);
    const valueKind = kinds.length === 0 || kinds.includes(base.valueKind) ? base.valueKind : kinds[0];
    const leavesField = base.valueKind === "FIELD" && valueKind !== "FIELD";
    const values = takes === "LIST" ? base.values.filter(Boolean) : base.values;
    return { ...base, operator: id, valueKind, values: leavesField ? [] : values };
  }

  // Typing passes through the names of other fields, so the row adapts only while it has no value to lose.
  function setField(path) {
    const field = fields.byPath.get(path);
    if (!field || path === row.field || (row.values.some(Boolean) && operator.takes !== "NONE")) return onChange({ ...row, field: path });
    const base = { ...row, field: path, valueKind: row.valueKind === "FIELD" ? "FIELD" : field.valueKind };
    onChange(withOperator(base, field.operators[0]));
  }

  return html`
    <div class="test">
      <${Combobox} aria-label="Field" placeholder="Field" options=${fields.options} value=${row.field} title=${row.field}
        aria-invalid=${String(fieldAtFault)} onValue=${setField} />
      <${Select} aria-label="Operator" value=${row.operator} onValue=${(id) => onChange(withOperator(row, id))}
        options=${operators.filter(({ id }) => !fitting || fitting.includes(id) || id === row.operator)} />
      ${operator.takes !== "NONE" &&
      html`<div class="values">
        ${operator.kinds.length > 1 &&
        html`<${Select} aria-label="Kind of value" value=${row.valueKind} onValue=${(valueKind) => onChange({ ...row, valueKind })}
          options=${operator.kinds.map((id) => ({ id, label: KIND_LABELS[id] }))} />`}
        <${Values} row=${row} operator=${operator} fields=${fields} invalid=${invalid && !fieldAtFault}
          onValues=${(values) => onChange({ ...row, values })} />
      </div>`}
    </div>
  `;
}
