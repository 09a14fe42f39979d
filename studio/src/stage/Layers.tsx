import { ArrowDown, ArrowUp, Ellipsis, Eye, EyeOff, FlipHorizontal2, Lock, LockOpen, RotateCcw } from "lucide-react";
import type { MouseEvent } from "react";
import type { Figure, SceneObject, StageFrame } from "../api";
import { Button, classes, Field, IconButton, MenuButton, NumberInput, Select, Toolbar, type MenuItem } from "../ui";
import type { Actions } from "./actions";
import { events } from "./dialogs";
import { changesInPlace, guardOf, isFree } from "./figures";
import { placedAt, placingOf, positionOf, positions, turned, zoomed, type Placing } from "./geometry";
import { titleOfObject } from "./menus";
import { ImageThumb } from "./pictures";

interface Props {
  frame: StageFrame;
  chosen: Figure | undefined;
  chosenObject: SceneObject | undefined;
  onward: boolean;
  actions: Actions;
  menuOf: (figure: Figure) => MenuItem[];
  menuOfObject: (object: SceneObject) => MenuItem[];
  onChoose: (what: Figure | SceneObject) => void;
  onMenu: (event: MouseEvent, items: MenuItem[]) => void;
}

function Behaviours({ objects }: { objects: SceneObject[] }) {
  return objects.flatMap((object) =>
    [{ value: "action", label: "It is clicked" }, ...events]
      .filter(({ value }) => object.attributes[value])
      .map(({ value, label }) => (
        <p key={`${object.key} ${value}`} className="stage-behaviour">
          <span className="field-hint">{`${titleOfObject(object)}: ${label.toLowerCase()}`}</span>
          <code>{object.attributes[value]}</code>
        </p>
      )),
  );
}

function ObjectInspector({ object, menu }: { object: SceneObject; menu: MenuItem[] }) {
  return (
    <section className="stage-inspector" aria-label="Object">
      <Toolbar label="Chosen object">
        <h2 className="truncate spacer">{titleOfObject(object)}</h2>
        <MenuButton icon={Ellipsis} label="More" items={menu} />
      </Toolbar>
      <p className="field-hint stage-behaviour">A screen shows it, so it cannot be moved here.</p>
      <Behaviours objects={[object]} />
    </section>
  );
}

function Inspector({ frame, figure, onward, actions, menu }: Pick<Props, "frame" | "onward" | "actions"> & { figure: Figure; menu: MenuItem[] }) {
  const placing = placingOf(figure);
  const place = (move: (from: Placing) => Placing) => actions.place(figure, move);
  const { placed } = figure.script;
  const scope = changesInPlace(placed, onward) ? `Changes go into line ${placed.ref.line}, which places it.` : "A change adds a line here, and holds from this line on.";
  return (
    <section className="stage-inspector" aria-label="Placing">
      <Toolbar label="Chosen picture">
        <h2 className="truncate spacer">{figure.name}</h2>
        <MenuButton icon={Ellipsis} label="More" items={menu} />
      </Toolbar>
      <fieldset disabled={!isFree(figure)}>
        <Field label="Position">
          <Select
            value={positionOf(placing, frame)?.name ?? ""}
            options={[{ value: "", label: "Free" }, ...positions.map(({ name, label }) => ({ value: name, label }))]}
            onChange={(name) => {
              const position = positions.find((each) => each.name === name);
              return position && place((from) => placedAt({ ...from, rotate: 0 }, position, frame));
            }}
          />
        </Field>
        <Field label="Across">
          <NumberInput value={Math.round(placing.x)} onCommit={(x) => place((from) => ({ ...from, x }))} />
        </Field>
        <Field label="Down">
          <NumberInput value={Math.round(placing.y)} onCommit={(y) => place((from) => ({ ...from, y }))} />
        </Field>
        <Field label="Size, %">
          <NumberInput value={Math.round(placing.zoom * 100)} onCommit={(percent) => place((from) => zoomed(from, percent / 100, frame))} />
        </Field>
        <Field label="Turn, °">
          <NumberInput value={Math.round(placing.rotate)} onCommit={(degrees) => place((from) => turned(from, degrees))} />
        </Field>
        <Button icon={FlipHorizontal2} aria-pressed={placing.mirrored} onClick={() => void place((from) => ({ ...from, mirrored: !from.mirrored }))}>
          Mirror
        </Button>
        <Button icon={RotateCcw} title="Its own size, upright" onClick={() => void place((from) => zoomed({ ...from, rotate: 0, mirrored: false }, 1, frame))}>
          Reset
        </Button>
        <p className="field-hint">{isFree(figure) ? scope : guardOf(figure).locked ? "Unlock it to change it." : "It is hidden here, but not in the game."}</p>
      </fieldset>
      <Behaviours objects={figure.objects} />
    </section>
  );
}

/** The images on stage, front first, and the settings of the chosen one. */
export function Layers({ frame, chosen, chosenObject, onward, actions, menuOf, menuOfObject, onChoose, onMenu }: Props) {
  const [forward, backward] = chosen && isFree(chosen) ? [actions.stack(chosen, 1), actions.stack(chosen, -1)] : [];
  return (
    <div className="fill stage-side">
      <Toolbar label="Order">
        <h2 className="spacer">Layers</h2>
        <IconButton small icon={ArrowUp} label="Bring forward" disabled={!forward} onClick={() => void forward?.()} />
        <IconButton small icon={ArrowDown} label="Send backward" disabled={!backward} onClick={() => void backward?.()} />
      </Toolbar>
      <ul className="stage-layers" aria-label="Layers">
        {frame.figures.toReversed().map((figure) => {
          const { hidden, locked } = guardOf(figure);
          const menu = (event: MouseEvent) => {
            onChoose(figure);
            onMenu(event, menuOf(figure));
          };
          return (
            <li key={figure.script.tag} className={classes(hidden && "stage-hidden")} onContextMenu={menu}>
              <button type="button" className="list-item" aria-current={figure === chosen} onClick={() => onChoose(figure)}>
                <span className="stage-swatch">{figure.image && <ImageThumb name={figure.image} size={32} />}</span>
                <span className="truncate">{figure.name}</span>
              </button>
              <IconButton small icon={hidden ? EyeOff : Eye} label={`Hide ${figure.name} while editing`} aria-pressed={hidden} onClick={() => void actions.guard(figure, "hidden")} />
              <IconButton small icon={locked ? Lock : LockOpen} label={`Lock ${figure.name}`} aria-pressed={locked} onClick={() => void actions.guard(figure, "locked")} />
            </li>
          );
        })}
        {frame.figures.length === 0 && <li className="muted stage-hint">The stage is empty. Drag a picture onto it from the library below.</li>}
      </ul>
      {frame.screenObjects.length > 0 && (
        <>
          <Toolbar label="Screens">
            <h2>In screens</h2>
          </Toolbar>
          <ul className="stage-screened" aria-label="In screens">
            {frame.screenObjects.map((object) => (
              <li key={object.key} onContextMenu={(event) => onMenu(event, menuOfObject(object))}>
                <button type="button" className="list-item" aria-current={object === chosenObject} onClick={() => onChoose(object)}>
                  <span className="truncate">{titleOfObject(object)}</span>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
      {chosenObject ? (
        <ObjectInspector object={chosenObject} menu={menuOfObject(chosenObject)} />
      ) : chosen ? (
        <Inspector key={chosen.script.tag} frame={frame} figure={chosen} onward={onward} actions={actions} menu={menuOf(chosen)} />
      ) : (
        frame.figures.length > 0 && <p className="muted stage-hint">Click a picture to move, size or turn it. Right-click for more.</p>
      )}
    </div>
  );
}
