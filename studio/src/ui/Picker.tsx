import { ChevronDown, Plus } from "lucide-react";
import { Fragment, useEffect, useId, useState, type KeyboardEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { classes } from "./classes";
import { SearchBox, type Option } from "./fields";
import { Popover } from "./Popover";

export interface PickerOption extends Option {
  detail?: string;
  /** A thumbnail, a swatch or an icon. */
  picture?: ReactNode;
  /** A heading over the options that follow one another with the same group. */
  group?: string;
  /** A button at its end that does not choose it, as for listening. */
  action?: ReactNode;
}

interface PickerProps {
  label: string;
  value: string;
  options: readonly PickerOption[];
  onChange: (value: string) => unknown;
  /** Shown while there is no value, in place of the label of the option for none. */
  placeholder?: string;
  /** Offers to use what has been typed, as in `New variable "gold"`. */
  create?: { label: (typed: string) => string; run: (typed: string) => unknown };
  /** Shows large pictures side by side. */
  grid?: boolean;
  disabled?: boolean;
  className?: string;
}

const mostShown = 150;

/** A choice among many, with search. Its role is combobox, and its choices' role is option. */
export function Picker(props: PickerProps) {
  const { label, value, options, placeholder, disabled, className } = props;
  const [anchor, setAnchor] = useState<HTMLElement>();
  const chosen = options.find((option) => option.value === value);
  return (
    <>
      <button
        type="button"
        role="combobox"
        aria-label={label}
        aria-expanded={anchor !== undefined}
        disabled={disabled}
        className={classes("input picker", className)}
        onClick={(event) => setAnchor(anchor ? undefined : event.currentTarget)}
      >
        {chosen?.picture && <span className="picker-picture">{chosen.picture}</span>}
        <span className={classes("truncate", !value && "muted")}>{value ? (chosen?.label ?? value) : (placeholder ?? chosen?.label ?? "Choose…")}</span>
        <ChevronDown size={14} aria-hidden />
      </button>
      {anchor && (
        <Popover anchor={anchor} onClose={() => setAnchor(undefined)}>
          <Choices {...props} onClose={() => setAnchor(undefined)} />
        </Popover>
      )}
    </>
  );
}

function Choices({ label, value, options, onChange, create, grid, onClose }: PickerProps & { onClose: () => void }) {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(() => Math.max(0, options.slice(0, mostShown).findIndex((option) => option.value === value)));
  const wanted = typed.trim();
  const words = wanted.toLowerCase().split(/\s+/);
  const found = options.filter((option) => words.every((word) => `${option.label} ${option.value} ${option.detail ?? ""}`.toLowerCase().includes(word)));
  const rows = found.slice(0, mostShown).map((option) => ({ option, run: () => option.value === value || onChange(option.value) }));
  if (create && wanted && !found.some((option) => option.label === wanted || option.value === wanted)) {
    rows.push({ option: { value: "", label: create.label(wanted), picture: <Plus size={16} /> }, run: () => create.run(wanted) });
  }
  const choose = (index: number) => {
    if (!rows[index]) return;
    flushSync(onClose);
    rows[index].run();
  };
  useEffect(() => {
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [id, active]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Tab") return onClose();
    if (event.key === "Enter") choose(active);
    else if (event.key === "ArrowDown") setActive(Math.min(active + 1, rows.length - 1));
    else if (event.key === "ArrowUp") setActive(Math.max(active - 1, 0));
    else return;
    event.preventDefault();
  };
  const search = (text: string) => {
    setTyped(text);
    setActive(0);
  };
  return (
    <div className={classes("choices", grid && "choices-grid")}>
      <SearchBox label="Search" value={typed} onChange={search} onKeyDown={onKeyDown} aria-controls={id} aria-activedescendant={`${id}-${active}`} />
      <div role="listbox" id={id} aria-label={label}>
        {rows.map(({ option }, i) => (
          <Fragment key={i}>
            {option.group && option.group !== rows[i - 1]?.option.group && <div className="choices-group caption">{option.group}</div>}
            <div
              role="option"
              id={`${id}-${i}`}
              aria-label={option.label}
              aria-selected={i < found.length && option.value === value}
              className={classes("choice", i === active && "choice-active")}
              onPointerMove={() => setActive(i)}
              onClick={() => choose(i)}
            >
              {option.picture && <span className="choice-picture">{option.picture}</span>}
              <span className="truncate">{option.label}</span>
              {option.detail && <span className="choice-detail truncate">{option.detail}</span>}
              {option.action && <span className="choice-action" onClick={(event) => event.stopPropagation()}>{option.action}</span>}
            </div>
          </Fragment>
        ))}
      </div>
      {rows.length === 0 && <p className="choices-note">{create && !wanted ? "Type a name to make the first." : "Nothing matches."}</p>}
      {found.length > mostShown && <p className="choices-note">Type to search {found.length - mostShown} more.</p>}
    </div>
  );
}
