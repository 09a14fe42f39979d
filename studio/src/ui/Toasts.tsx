import { CircleAlert, Info, X } from "lucide-react";
import { useLayoutEffect, useRef } from "react";
import { createStore, useStore } from "../store";
import { IconButton } from "./Button";

interface Toast {
  message: string;
  kind?: "info" | "error";
}

const toasts = createStore<Toast[]>([]);

function dismiss(gone: Toast) {
  toasts.set(toasts.get().filter((shown) => shown !== gone));
}

/** Says something for a few seconds. */
export function toast(message: string, options: Omit<Toast, "message"> = {}) {
  const shown = { message, ...options };
  toasts.set([...toasts.get().filter((other) => other.message !== message), shown].slice(-3));
  setTimeout(() => dismiss(shown), (options.kind === "error" ? 8000 : 2500) + message.length * 40);
}

export function Toasts() {
  const shown = useStore(toasts);
  const ref = useRef<HTMLDivElement>(null);
  // Showing it again puts it above any dialog that has opened since.
  useLayoutEffect(() => {
    ref.current?.togglePopover(false);
    ref.current?.togglePopover(shown.length > 0);
  }, [shown]);
  return (
    <div ref={ref} popover="manual" className="toasts">
      {shown.map((item) => (
        <div key={item.message} className={`toast toast-${item.kind ?? "info"}`} role={item.kind === "error" ? "alert" : "status"}>
          {item.kind === "error" ? <CircleAlert size={16} aria-hidden /> : <Info size={16} aria-hidden />}
          <span>{item.message}</span>
          <IconButton small icon={X} label="Dismiss" onClick={() => dismiss(item)} />
        </div>
      ))}
    </div>
  );
}
