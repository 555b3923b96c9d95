// The page's own shared types. Those of the API, `Api.*`, come from scripts/page_types.py.

/** A description of an element, made by `h`. */
interface View {
  spec: string;
  props: Props;
  children: Child[];
}
type Child = View | string | number | false | null | undefined | Child[];

/** Attributes, and the few names that `patch` treats apart. */
interface Props {
  /** Tells siblings apart, so that each keeps its element. */
  key?: string | number;
  class?: (string | false | undefined)[];
  /** CSS custom properties, without their dashes. */
  vars?: Record<string, number>;
  onclick?: (event: MouseEvent) => void;
  onchange?: (event: Event & { target: HTMLInputElement }) => void;
  oninput?: (event: Event & { target: HTMLInputElement }) => void;
  [attribute: string]: unknown;
}

type HintMode = "always" | "asked" | "off";

interface Settings {
  theme: "system" | "light" | "dark";
  hints: HintMode;
  /** Levels are null for one who follows the solver. */
  ownLevel: number | null;
  partnerLevel: number | null;
  objective: Api.Objective;
  /** The search's budget for a hint, and for each move of a review. */
  simulations: number;
  botPace: "watch" | "step" | "skip";
  /** What a new game's form starts from. */
  lastTable: { players: number; rules: Api.HouseRules };
  lastNames: string[];
}

/** A game as the browser stores it. docs/page.md describes the format. */
interface SavedGame {
  version: 1;
  id: string;
  /** Of a copy that went its own way: the id of the game that it came from. */
  origin?: string;
  /** Rises with every change, so that a tab can tell that its copy is old. */
  revision: number;
  /** Milliseconds since 1970. */
  started: number;
  /** When the last entry was made or taken back. */
  updated: number;
  renamed?: number;
  /** A deleted game is kept until it is erased. */
  deleted?: number;
  title: string;
  /** Absent for a game of the user's own, which alone counts in their results. */
  kind?: "lesson" | "practice" | "shared";
  /** Of a daily deal: the help that was taken. Absent if that was not recorded. */
  aids?: ("hints" | "undo" | "retry")[];
  hints: HintMode;
  partnerLevel: number | null;
  record: Api.GameRecord;
  /** How the start of a game with real cards was entered, so that undo can go back into it. */
  entry?: "fresh" | "joined";
  /** While the start of a game with real cards is being entered: the step that it is at. */
  opening?:
    | "hand"
    | "enemy"
    | "join-enemy"
    | "join-hand"
    | "join-played"
    | "join-fallen"
    | "join-table";
  /** The start has the right number of defeated royals, but nobody said which they are. */
  guessed?: boolean;
  /** Only for a game that the server deals. */
  deal?: SavedDeal;
  /** The referee's last word, so that lists need no server. */
  standing?: Standing;
}

interface SavedDeal extends Api.Deal {
  seed: string;
  moves: Api.Move[];
  /** The indexes in `moves` of people's, which undo goes back to. */
  own: number[];
  /** Likewise, of those that were made on a hint. */
  hinted?: number[];
  /** The seats that pass the phone round, and every seat's name. Absent: the first plays alone. */
  people?: number[];
  names?: string[];
  /** For a game that plays on from a position. The seed places the hidden cards. */
  start?: Api.GameState;
  /** The date, if this is a daily deal. */
  daily?: string;
}

type Standing = Pick<Api.GameStatus, "outcome" | "medal" | "enemiesDefeated" | "result"> & {
  enemy?: string;
};

/** What both of the referee's methods answer. */
type Ruling = Api.FollowGameResponse & Api.PlayGameResponse;

/** What the thumb can do now. parts/dock.js draws it. */
interface DockPlan {
  prompt: string;
  /** Under the prompt: what the selection would do, or why it cannot be made. */
  note?: Child;
  refused?: boolean;
  offer?: import("../regicide_web/page/parts/picker.js").Offer;
  /** The offer is of all that a card could be, and not a hand. */
  picking?: boolean;
  extra?: Child;
  /** Beside the prompt, away from the main button: for what is tapped many times over. */
  aside?: Omit<Tool, "icon">;
  tools: (Tool | false | undefined)[];
  primary: { label: Child; run?: false | (() => void) };
  clear?: () => void;
}

interface Tool {
  icon: string;
  label: string;
  key?: string;
  run?: false | (() => void);
  pressed?: boolean;
}
