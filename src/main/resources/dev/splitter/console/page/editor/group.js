import { html, useRef } from "../lib/preact.js";
import { focusSoon } from "../lib/focus.js";
import { Icon, IconButton } from "../components/icon.js";
import { CodeInput, Switch } from "../components/inputs.js";
import { Marks } from "../components/notices.js";
import { marksAt, newGroup, newRow } from "./draft.js";
import { TestRow } from "./test-row.js";

const OTHER = { AND: "OR", OR: "AND" };

function meaning({ join, not }) {
  if (join === "AND") return not ? "not all of these hold" : "all of these hold";
  return not ? "none of these holds" : "any of these holds";
}

const TextRow = ({ row, invalid, onChange }) => html`
  <${CodeInput} aria-label="A condition as text" aria-invalid=${String(invalid)} value=${row.text}
    onValue=${(text) => onChange({ ...row, text })} />
`;

function Item({ item, place, fields, marks, onChange, onRemove }) {
  if (item.kind === "group") return html`<${Group} group=${item} ...${{ place, fields, marks, onChange, onRemove }} />`;
  const ofField = marksAt(marks, `${place}.field`);
  const own = [...ofField, ...marksAt(marks, place)];
  return html`
    <div class="row">
      <${item.kind === "test" ? TestRow : TextRow} row=${item} fields=${fields} invalid=${own.length > 0}
        fieldAtFault=${ofField.length > 0} onChange=${onChange} />
      <${IconButton} icon="close" label="Remove the row" onClick=${onRemove} />
      <${Marks} marks=${own} />
    </div>
  `;
}

export function Group({ group, place, fields, marks, onChange, onRemove }) {
  const [list, buttons] = [useRef(), useRef()];
  const { items, join, not } = group;
  const setItems = (changed) => onChange({ ...group, items: changed });
  function add(item) {
    setItems([...items, item]);
    focusSoon(() => list.current.lastElementChild.querySelector("[role=combobox]"));
  }
  function remove(index) {
    setItems(items.toSpliced(index, 1));
    buttons.current.firstElementChild.focus();
  }
  return html`
    <div class="group ${join.toLowerCase()}" role="group" aria-label=${meaning(group)}>
      <div class="group-head">
        <button class="join" title="Switch to ${OTHER[join]}" onClick=${() => onChange({ ...group, join: OTHER[join] })}>${join}</button>
        <span class="meaning ${not ? "negated" : ""}">${meaning(group)}</span>
        <${Switch} label="NOT" checked=${not} onValue=${(checked) => onChange({ ...group, not: checked })} />
        ${onRemove && html`<${IconButton} icon="close" label="Remove the group" onClick=${onRemove} />`}
      </div>
      <div class="group-items" ref=${list}>
        ${items.map(
          (item, index) => html`
            <${Item} item=${item} place="${place}[${index}]" fields=${fields} marks=${marks}
              onChange=${(changed) => setItems(items.with(index, changed))} onRemove=${() => remove(index)} />
          `,
        )}
      </div>
      <${Marks} marks=${marksAt(marks, place)} />
      <div class="actions" ref=${buttons}>
        <button class="quiet" onClick=${() => add(newRow())}><${Icon} name="plus" />Row</button>
        <button class="quiet" onClick=${() => add(newGroup(OTHER[join]))}><${Icon} name="plus" />Group</button>
      </div>
    </div>
  `;
}
