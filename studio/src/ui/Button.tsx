import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { classes } from "./classes";

export interface ButtonProps extends ComponentProps<"button"> {
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
  small?: boolean;
}

export function Button({ kind = "plain", icon: Icon, small, className, children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={classes("button", `button-${kind}`, small && "button-small", className)} {...rest}>
      {Icon && <Icon size={small ? 14 : 16} aria-hidden />}
      {children}
    </button>
  );
}

/** A button that shows only an icon. Its label is its name and its tooltip. */
export function IconButton({ label, className, ...rest }: ButtonProps & { icon: LucideIcon; label: string }) {
  return <Button kind="quiet" aria-label={label} title={label} className={classes("button-icon", className)} {...rest} />;
}
