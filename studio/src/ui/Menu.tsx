import { Check, ChevronLeft, ChevronRight, type LucideIcon } from "lucide-react";
import { useCallback, useState, type KeyboardEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { Button, type ButtonProps } from "./Button";
import { classes } from "./classes";
import { Popover } from "./Popover";

export type MenuItem =
  | "separator"
  | {
      label: string;
      icon?: LucideIcon;
      /** Shown at the right, as for a shortcut. */
      hint?: string;
      danger?: boolean;
      disabled?: boolean;
      checked?: boolean;
      run?: () => unknown;
      /** A further menu, which takes the place of this one. */
      items?: MenuItem[];
    };

type Anchor = HTMLElement | { x: number; y: number };

function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")];
  const at = items.indexOf(document.activeElement as HTMLElement);
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  items.at(to % items.length)?.focus();
}

function Menu({ anchor, items, onClose }: { anchor: Anchor; items: MenuItem[]; onClose: () => void }) {
  const [path, setPath] = useState<{ label: string; items: MenuItem[] }[]>([]);
  const inner = path.at(-1);
  const choose = (item: Exclude<MenuItem, "separator">) => {
    if (item.items) return setPath([...path, { label: item.label, items: item.items }]);
    // The focus goes back first, so that the item can move it on, or a dialog return it there.
    flushSync(onClose);
    item.run?.();
  };
  return (
    <Popover anchor={anchor} onClose={onClose}>
      <div role="menu" className="menu" key={path.length} onKeyDown={(event) => (event.key === "Tab" ? onClose() : moveFocus(event))}>
        {inner && (
          <button type="button" role="menuitem" className="menu-item menu-back" autoFocus aria-label="Back" onClick={() => setPath(path.slice(0, -1))}>
            <ChevronLeft size={15} aria-hidden />
            {inner.label}
          </button>
        )}
        {(inner?.items ?? items).map((item, i) => {
          if (item === "separator") return <hr key={i} />;
          const Icon = item.checked ? Check : item.icon;
          return (
            <button
              key={i}
              type="button"
              role={item.checked === undefined ? "menuitem" : "menuitemcheckbox"}
              aria-checked={item.checked}
              autoFocus={i === 0}
              className={classes("menu-item", item.danger && "menu-danger")}
              disabled={item.disabled}
              onClick={() => choose(item)}
            >
              {Icon ? <Icon size={15} aria-hidden /> : <span className="menu-gap" />}
              {item.label}
              <span className="menu-hint" aria-hidden>
                {item.items ? <ChevronRight size={15} /> : item.hint}
              </span>
            </button>
          );
        })}
      </div>
    </Popover>
  );
}

/** Render `menu` anywhere, and call `open` from onContextMenu. */
export function useContextMenu(): { menu: ReactNode; open: (event: { clientX: number; clientY: number; preventDefault?: () => void }, items: MenuItem[]) => void } {
  const [shown, setShown] = useState<{ anchor: Anchor; items: MenuItem[] }>();
  return {
    menu: shown && <Menu key={JSON.stringify(shown.anchor)} {...shown} onClose={() => setShown((now) => (now === shown ? undefined : now))} />,
    open: useCallback((event, items) => {
      event.preventDefault?.();
      setShown({ anchor: { x: event.clientX, y: event.clientY }, items });
    }, []),
  };
}

/** A button that opens a menu. With no children it shows only its icon, and `label` names it. */
export function MenuButton({ items, label, children, className, ...rest }: ButtonProps & { items: MenuItem[]; label?: string }) {
  const [anchor, setAnchor] = useState<HTMLElement>();
  return (
    <>
      <Button
        kind={children ? "plain" : "quiet"}
        className={classes(!children && "button-icon", className)}
        aria-label={label}
        title={label}
        aria-haspopup="menu"
        aria-expanded={anchor !== undefined}
        onClick={(event) => setAnchor(anchor ? undefined : event.currentTarget)}
        {...rest}
      >
        {children}
      </Button>
      {anchor && <Menu anchor={anchor} items={items} onClose={() => setAnchor(undefined)} />}
    </>
  );
}
