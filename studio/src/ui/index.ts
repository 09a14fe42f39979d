import "./tokens.css";
import "./ui.css";

export { Button, IconButton } from "./Button";
export { classes } from "./classes";
export { Checkbox, Field, NumberInput, SearchBox, Select, TextArea, TextInput, type Option } from "./fields";
export { confirm, Dialog, Dialogs, prompt } from "./Dialog";
export { Badge, Empty, Panel, Spinner, Split, Tabs, Toolbar } from "./layout";
export { MenuButton, useContextMenu, type MenuItem } from "./Menu";
export { Picker, type PickerOption } from "./Picker";
export { Popover } from "./Popover";
export { toast, Toasts } from "./Toasts";
