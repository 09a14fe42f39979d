import { useState } from "react";
import { Checkbox, SearchBox, TextInput } from "../ui";

interface VariablesProps {
  /** Names with values as Python writes them. There are none outside the story. */
  variables: [string, string][] | undefined;
  onAssign: (name: string, value: string) => unknown;
}

const mostShown = 200;

function Value({ name, value, onAssign }: { name: string; value: string; onAssign: VariablesProps["onAssign"] }) {
  if (value === "True" || value === "False") {
    return <Checkbox label={value.toLowerCase()} checked={value === "True"} onChange={(on) => onAssign(name, on ? "True" : "False")} />;
  }
  const text = /^'([^\\']*)'$/.exec(value)?.[1];
  if (text !== undefined) return <TextInput label={name} value={text} onCommit={(typed) => onAssign(name, JSON.stringify(typed))} />;
  // A value that has been cut short cannot be typed back.
  return <TextInput label={name} value={value} readOnly={value.endsWith("…")} onCommit={(typed) => onAssign(name, typed)} />;
}

/** The story's variables as they now are. Changing one affects only this playing. */
export function Variables({ variables, onAssign }: VariablesProps) {
  const [search, setSearch] = useState("");
  const found = variables?.filter(([name]) => name.toLowerCase().includes(search.toLowerCase())) ?? [];
  return (
    <div className="panel-body panel-padded player-variables">
      <div className="row">
        <h3 className="caption spacer">Variables</h3>
        {(variables?.length ?? 0) > 8 && <SearchBox label="Find a variable" value={search} onChange={setSearch} />}
      </div>
      {found.length === 0 && <p className="muted">{variables ? "There are none to show." : "They appear here once the story begins."}</p>}
      <table aria-label="Variables">
        <tbody>
          {found.slice(0, mostShown).map(([name, value]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <Value name={name} value={value} onAssign={onAssign} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {found.length > mostShown && <p className="muted">Search to see {found.length - mostShown} more.</p>}
    </div>
  );
}
