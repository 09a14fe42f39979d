// Written by `go test ./internal/studio -run TestTypes -update`. Do not edit.

export interface Routes {
  "assets.delete": { request: Asset; response: None };
  "assets.fit": { request: FitRequest; response: None };
  "assets.import": { request: ImportRequest; response: ImportResult };
  "assets.list": { request: None; response: Library };
  "assets.misfits": { request: MisfitRequest; response: Misfit[] };
  "assets.uses": { request: Asset; response: Problem[] };
  "build.progress": { request: None; response: string[] };
  "build.run": { request: BuildRequest; response: BuildResult };
  "build.show": { request: None; response: None };
  "convert.plan": { request: None; response: Conversion };
  "convert.run": { request: None; response: Conversion };
  "form.look": { request: LookChoice; response: string[] };
  "form.palette": { request: None; response: WorkspacePalette };
  "form.saveScene": { request: SceneSave; response: SceneSaved };
  "form.scene": { request: FormName; response: ScenePage };
  "form.settings": { request: None; response: SettingField[] };
  "form.uses": { request: FormName; response: UsesPage };
  "graph.arrange": { request: None; response: None };
  "graph.board": { request: None; response: Board };
  "graph.check": { request: CheckRequest; response: Checked };
  "graph.create": { request: NewCard; response: string };
  "graph.move": { request: Record<string, [number, number]>; response: None };
  "graph.rechapter": { request: StoryChapter; response: StoryOutcome };
  "graph.route": { request: Answers; response: Walked };
  "history.redo": { request: Place; response: StepTaken };
  "history.undo": { request: Place; response: StepTaken };
  "objects.attribute": { request: AttributeRequest; response: None };
  "objects.functions": { request: None; response: string[] };
  "objects.savePrefab": { request: PrefabRequest; response: PrefabResult };
  "objects.trait": { request: TraitRequest; response: None };
  "play.progress": { request: None; response: string[] };
  "play.start": { request: Place; response: Played };
  "project.locate": { request: Place; response: Place };
  "project.overview": { request: None; response: Overview };
  "project.problems": { request: None; response: Problem[] };
  "project.search": { request: SearchRequest; response: SearchResult };
  "script.complete": { request: FilePoint; response: Completions };
  "script.create": { request: OneFile; response: OneFile };
  "script.delete": { request: OneFile; response: None };
  "script.describe": { request: FilePoint; response: Described };
  "script.files": { request: None; response: TextFile[] };
  "script.read": { request: OneFile; response: MarkedText };
  "script.rename": { request: FileMove; response: OneFile };
  "script.restore": { request: FileText; response: None };
  "script.write": { request: FileText; response: FileText };
  "stage.add": { request: AddRequest; response: EditRef };
  "stage.animate": { request: AnimateRequest; response: EditRef };
  "stage.at": { request: StageRequest; response: StageFrame };
  "stage.guard": { request: GuardRequest; response: None };
  "stage.layout": { request: StageRequest; response: StageLayout };
  "stage.look": { request: LookRequest; response: EditRef };
  "stage.place": { request: PlaceRequest; response: EditRef };
  "stage.remove": { request: FigureRequest; response: EditRef };
  "stage.size": { request: ImageRequest; response: Box };
  "stage.stack": { request: StackRequest; response: EditRef };
  "story.connect": { request: StoryConnect; response: StoryOutcome };
  "story.createScene": { request: StoryNewScene; response: StoryOutcome };
  "story.define": { request: StoryDefinition; response: StoryOutcome };
  "story.definitions": { request: None; response: EditDefinition[] };
  "story.deleteScene": { request: StoryDeletion; response: StoryOutcome };
  "story.disconnect": { request: StoryRef; response: StoryOutcome };
  "story.print": { request: StoryPart; response: string };
  "story.reconnect": { request: StoryReconnect; response: StoryOutcome };
  "story.redefine": { request: StoryDefinition; response: StoryOutcome };
  "story.renameDefinition": { request: StoryRename; response: StoryOutcome };
  "story.renameScene": { request: StoryRename; response: StoryOutcome };
  "story.setEnding": { request: StoryEnding; response: StoryOutcome };
  "story.undefine": { request: StoryName; response: StoryOutcome };
}

export type Resource = "stage.line" | "stage.image" | "stage.sample";

export type Absence = {
  problem: Problem;
  name: string;
};

export type AddRequest = {
  edit: StageEdit;
  kind: string;
  name: string;
  spot: Spot | null;
  backdrop?: EditRef;
};

export type AnimateRequest = {
  edit: StageEdit;
  figure: FigureScript;
  trait: string;
  on: boolean;
};

export type Answers = {
  choose: number[];
  inputs: string[];
  draws: number[];
  pauses: boolean;
  seed: number;
  stopAfter: number;
  playthroughs: number;
};

export type Asset = {
  name: string;
  kind: string;
  file: string;
  package: string;
  bytes: number;
  unused: boolean;
};

export type AttributeRequest = {
  ref: TagRef;
  name: string;
  value: string;
};

export type Board = {
  start: string;
  size: CardSize;
  chapters: string[];
  cards: Card[];
  stale: boolean;
};

export type Box = {
  width: number;
  height: number;
  matrix: number[];
};

export type BuildRequest = {
  targets: ExportTarget[];
};

export type BuildResult = {
  folder: string;
  log: string[];
  report: string;
  problems: Problem[];
};

export type Card = {
  name: string;
  chapter: number;
  line: number;
  endLine: number;
  x: number;
  y: number;
  opening: string;
  words: number;
  unreachable?: boolean;
  exits: CardExit[];
};

export type CardExit = {
  kind: GraphEdgeKind;
  text?: string;
  condition?: string;
  leads: GraphNodeKind;
  to?: string;
  ref?: EditRef;
  line: number;
  runsOn?: boolean;
  unreachable?: boolean;
};

export type CardSize = {
  width: number;
  head: number;
  row: number;
  foot: number;
};

export type CheckRequest = {
  seconds: number;
};

export type Checked = {
  endings: CheckedEnding[];
  findings: CheckedFinding[];
  doubts: string[];
  timedOut: boolean;
  lines: number;
  reached: number;
};

export type CheckedEnding = {
  scene: string;
  answers: Answers;
};

export type CheckedFinding = {
  problem: Problem;
  answers: Answers | null;
};

export type Completion = {
  label: string;
  detail: string;
};

export type Completions = {
  column: number;
  options: Completion[];
};

export type Conflict = {
  file: string;
  gone: boolean;
  theirs: string;
  mine: string;
  both: string | null;
  partial: boolean;
};

export type Control = "color" | "flag" | "whole" | "pixels" | "number" | "text" | "paragraph" | "font" | "picture" | "music" | "label" | "language" | "transition" | "padding" | "outlines" | "script";

export type Conversion = {
  made: string[];
  kept: string[];
};

export type Cue = {
  file: string;
  line: number;
  column: number;
  kind: string;
  who: string;
  text: string;
  leads: string;
  under: string;
};

export type Described = {
  code: string;
  notes: string[];
  defined: Place | null;
};

export type DisplayMatrix = {
  A: number;
  B: number;
  C: number;
  D: number;
  X: number;
  Y: number;
};

export type DisplayPoint = {
  X: number;
  Y: number;
};

export type EditDefinition = {
  kind: EditDefinitionKind;
  name: string;
  ref?: EditRef;
  value: EditPart;
  options?: EditOption[];
};

export type EditDefinitionKind = "character" | "variable" | "constant" | "setting" | "image";

export type EditEnding = {
  kind: EditEndingKind;
  routes?: EditRoute[];
  ref?: EditRef;
};

export type EditEndingKind = "goto" | "choose" | "branch" | "end" | "runs-on" | "other";

export type EditItem = {
  kind: EditKind;
  ref?: EditRef;
  endLine?: number;
  speaker?: string;
  attributes?: string[];
  text?: string;
  image?: string;
  at?: string;
  as?: string;
  behind?: string;
  layer?: string;
  zorder?: string;
  with?: string;
  block?: string;
  channel?: string;
  sound?: EditPart;
  fadeIn?: string;
  fadeOut?: string;
  volume?: string;
  loop?: string;
  seconds?: string;
  variable?: string;
  operator?: string;
  value?: EditPart;
  condition?: EditPart;
  name?: string;
  target?: string;
  arguments?: string;
  more?: string;
  comment?: string;
  body?: EditItem[];
};

export type EditKind = "say" | "show" | "hide" | "scene" | "with" | "play" | "stop" | "voice" | "pause" | "set" | "input" | "if" | "branch" | "menu" | "choice" | "jump" | "call" | "return" | "run" | "label" | "cutscene" | "comment" | "script";

export type EditLink = {
  from: string;
  kind: EditWayKind;
  text?: string;
  condition?: EditPart;
};

export type EditNewScene = {
  title: string;
  chapter?: string;
  background?: string;
  transition?: string;
  music?: string;
  items?: EditItem[];
  ending?: EditEnding;
  link?: EditLink;
};

export type EditOption = {
  name: string;
  value: EditPart;
};

export type EditPart = {
  kind: EditPartKind;
  text?: string;
  parts?: EditPart[];
};

export type EditPartKind = "variable" | "number" | "text" | "constant" | "visited" | "compare" | "and" | "or" | "not" | "arithmetic" | "raw";

export type EditPlace = {
  ref: EditRef;
  where: EditWhere;
};

export type EditRef = {
  file: string;
  line: number;
  branch?: boolean;
};

export type EditRoute = {
  scene: string;
  text?: string;
  condition?: EditPart;
  effects?: EditItem[];
};

export type EditScene = {
  name: string;
  ref: EditRef;
  endLine: number;
  items: EditItem[];
  ending: EditEnding;
  ways: EditWay[];
};

export type EditWay = {
  kind: EditWayKind;
  from: string;
  to: string;
  ref: EditRef;
  arm?: EditRef;
  text?: string;
  condition?: string;
};

export type EditWayKind = "jump" | "choice" | "branch" | "call" | "runs-on";

export type EditWhere = "before" | "after" | "first" | "last";

export type ExportTarget = "linux" | "windows" | "mac" | "web";

export type Failure = {
  message: string;
  conflict: Conflict | null;
};

export type Figure = {
  script: FigureScript;
  name: string;
  image: string;
  box: Box;
  ink: string[];
  pose: PreviewPose;
  background: boolean;
  traits: string[];
  looks: Look[];
  objects: SceneObject[];
  guard: Guard;
};

export type FigureRequest = {
  edit: StageEdit;
  figure: FigureScript;
};

export type FigureScript = {
  tag: string;
  layer: string;
  zorder: number;
  entered: Mention;
  placed: Mention;
  latest: Mention;
  speaks: boolean;
  inherits: PreviewPose;
  has: PreviewPose;
  room: DisplayMatrix;
  offset: DisplayPoint;
};

export type FileMove = {
  from: string;
  to: string;
};

export type FilePoint = {
  file: string;
  at: TextPoint;
};

export type FileText = {
  file: string;
  text: string;
};

export type FitRequest = {
  pictures: Misfit[];
};

export type FormName = {
  name: string;
};

export type FoundLine = {
  at: Place;
  before: string;
  match: string;
  after: string;
};

export type GraphEdgeKind = "next" | "choice" | "branch" | "call" | "action";

export type GraphNodeKind = "label" | "menu" | "condition" | "call" | "screen" | "ending" | "return" | "unknown";

export type Guard = {
  locked?: boolean;
  hidden?: boolean;
};

export type GuardRequest = {
  label: string;
  tag: string;
  guard: Guard;
};

export type ImageRequest = {
  name: string;
};

export type ImportRequest = {
  files: Upload[];
  folder: string;
  as: string;
  clash: string;
};

export type ImportResult = {
  imported: Imported[];
  skipped: string[];
  clashes: string[];
};

export type Imported = {
  path: string;
  image: string;
};

export type Library = {
  assets: Asset[];
  missing: Absence[];
};

export type Look = {
  word: string;
  attributes: string[];
  shown: boolean;
};

export type LookChoice = {
  tag: string;
  kept: string[];
  word: string;
};

export type LookRequest = {
  edit: StageEdit;
  figure: FigureScript;
  look: Look;
};

export type MarkedText = {
  text: string;
  marks: TextMark[];
};

export type Mention = {
  ref: EditRef;
  here: boolean;
  now: boolean;
};

export type Misfit = {
  name: string;
  file: string;
  background: boolean;
  height: number;
};

export type MisfitRequest = {
  names: string[];
};

export type NewCard = {
  scene: EditNewScene;
  at?: [number, number];
  way?: EditRef;
};

export type None = Record<string, never>;

export type OneFile = {
  file: string;
};

export type Overview = {
  title: string;
  folder: string;
  start: string;
  foreign: boolean;
  undo: string;
  redo: string;
  titles: Record<string, string>;
};

export type Place = {
  file: string;
  line: number;
  label: string;
};

export type PlaceRequest = {
  edit: StageEdit;
  figure: FigureScript;
  spot: Spot;
};

export type Played = {
  url: string;
  shape: number;
  guessed: boolean;
  problems: Problem[];
};

export type PrefabRequest = {
  title: string;
  markup: string;
  replace: boolean;
};

export type PrefabResult = {
  name: string;
  taken: boolean;
};

export type PreviewPose = {
  zoom: number;
  rotate: number;
  mirrored: boolean;
};

export type Problem = {
  file: string;
  line: number;
  error: boolean;
  code: string;
  message: string;
};

export type SceneObject = {
  key: string;
  ref: TagRef;
  line: number;
  package: string;
  name: string;
  type: string;
  box: Box;
  states: string[];
  state: string;
  follows: boolean;
  traits: string[];
  attributes: Record<string, string>;
  locker: TagRef | null;
};

export type ScenePage = {
  scene: EditScene | null;
  version: string;
  missing?: string;
};

export type SceneSave = {
  name: string;
  version: string;
  steps: SceneStep[];
  run?: string;
};

export type SceneSaved = {
  page: ScenePage;
  saved: boolean;
  refusal: StepRefusal | null;
};

export type SceneStep = {
  do: SceneVerb;
  ref?: EditRef;
  place?: EditPlace;
  items?: EditItem[];
};

export type SceneVerb = "insert" | "update" | "move" | "delete";

export type SearchRequest = {
  words: string;
};

export type SearchResult = {
  lines: FoundLine[];
  count: number;
};

export type SettingField = {
  name: string;
  doc: string;
  group: string;
  control: Control;
  min: number;
  max: number;
  now: string;
};

export type Spot = {
  position: string;
  x: number;
  y: number;
  standing: boolean;
  pose: PreviewPose;
};

export type StackRequest = {
  edit: StageEdit;
  front: FigureScript;
  back: FigureScript;
};

export type StageEdit = {
  here: EditPlace;
  onward: boolean;
};

export type StageFrame = {
  width: number;
  height: number;
  label: string;
  cue: Cue;
  cues: Cue[];
  figures: Figure[];
  screenObjects: SceneObject[];
  here: EditPlace;
  backdrop: Mention;
  guessed: boolean;
  stale: boolean;
};

export type StageLayout = {
  markup: string;
  leftOut: string[];
};

export type StageRequest = {
  file: string;
  line: number;
  label: string;
};

export type StepRefusal = {
  step: number;
  reason: string;
};

export type StepTaken = {
  title: string;
  elsewhere: Place | null;
};

export type StoryChapter = {
  name: string;
  chapter: string;
};

export type StoryConnect = {
  link: EditLink;
  to: string;
};

export type StoryDefinition = {
  definition: EditDefinition;
};

export type StoryDeletion = {
  name: string;
  instead?: string;
  preview?: boolean;
};

export type StoryEnding = {
  name: string;
  ending: EditEnding;
};

export type StoryName = {
  name: string;
};

export type StoryNewScene = {
  scene: EditNewScene;
};

export type StoryOutcome = {
  ref: EditRef;
  name: string;
  notes: string[];
};

export type StoryPart = {
  part: EditPart;
};

export type StoryReconnect = {
  ref: EditRef;
  to: string;
};

export type StoryRef = {
  ref: EditRef;
};

export type StoryRename = {
  name: string;
  title: string;
};

export type TagRef = {
  file: string;
  offset: number;
};

export type TextFile = {
  name: string;
  script: boolean;
  errors: number;
};

export type TextFix = {
  title: string;
  range: TextRange;
  text: string;
};

export type TextMark = {
  file: string;
  line: number;
  error: boolean;
  code: string;
  message: string;
  range: TextRange;
  fixes: TextFix[];
};

export type TextPoint = {
  line: number;
  column: number;
};

export type TextRange = {
  from: TextPoint;
  to: TextPoint;
};

export type TraitRequest = {
  ref: TagRef;
  trait: string;
};

export type Upload = {
  path: string;
  data: string;
};

export type UsesPage = {
  count: number;
  first: VariableUse[];
};

export type VariableUse = {
  file: string;
  line: number;
  scene: string;
  sets: boolean;
  text: string;
};

export type Walked = {
  scenes: string[];
  exits: Record<string, number[]>;
  choices: string[];
};

export type WorkspacePalette = {
  speakers: WorkspaceSpeaker[];
  pictures: WorkspacePicture[];
  sounds: WorkspaceSound[];
  variables: WorkspaceRemembered[];
  transitions: string[];
  positions: string[];
  channels: string[];
  labels: string[];
  languages: string[];
  files: Record<string, string[]>;
};

export type WorkspacePicture = {
  name: string;
  background: boolean;
  piece: boolean;
  looks: string[];
};

export type WorkspaceRemembered = {
  name: string;
  type: string;
};

export type WorkspaceSound = {
  file: string;
  alias: string;
};

export type WorkspaceSpeaker = {
  id: string;
  name: string;
  color: string;
  tag: string;
  expressions: string[];
};
