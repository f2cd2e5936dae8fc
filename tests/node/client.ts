// What a frontend would write. It compiles only if the generated types narrow, and each line
// that expects an error has one. Each generator's test supplies "./types".
import type {
  Action,
  Card,
  GameEvent,
  GameLog,
  IllegalAction,
  KnownEvent,
  KnownReason,
  Update,
  View,
} from "./types.js";

export function cardOf(action: Action): Card | null {
  switch (action.type) {
    case "place":
      return action.face ?? action.card;
    case "cancel":
    case "play_effect":
    case "discard":
    case "destroy_card":
      return action.card;
    case "trade":
      return action.give;
    case "end_turn":
    case "allow":
    case "destroy_column":
    case "swap_columns":
      // @ts-expect-error: these have no card
      action.card;
      return null;
    default:
      return action satisfies never;
  }
}

export function amount(event: GameEvent): number {
  switch (event.type) {
    case "rolled":
      // @ts-expect-error: a roll has no count
      event.count;
      return event.die;
    case "drew":
      // @ts-expect-error: the cards may be hidden
      event.cards.length;
      return event.count;
    case "announced":
      return event.play.type === "place" ? event.play.column : 0;
    default:
      return 0;
  }
}

export const actor = (event: KnownEvent): 0 | 1 | null =>
  event.type === "reshuffled" || event.type === "ended" ? null : event.player;

export const owed = (view: View): number =>
  view.phase.type === "discarding" ? view.phase.count : 0;

export const seats = (view: View): (0 | 1 | null)[] => [view.active, view.viewer, view.winner];

export const ending = ({ view }: Update): string | null =>
  view.phase.type === "over" ? (view.phase.by ?? "columns") : null;

export const meta: GameLog["meta"] = { players: ["Ana", "João"] };

export const kind = (view: View): string => view.players[1].columns[2].kind;

export const known: KnownReason = "mixed_pile";
export const later: IllegalAction = { reason: "from_a_later_release", details: {}, message: "No." };

// @ts-expect-error: no such card
export const noCard: Action = { type: "discard", card: "1S" };
// @ts-expect-error: a face is no joker
export const noFace: Action = { type: "place", card: "JK1", column: 0, face: "JK2" };
// @ts-expect-error: no such seat
export const noSeat: KnownEvent = { type: "allowed", player: 2 };
// @ts-expect-error: no such key
export const noKey: Action = { type: "end_turn", colum: 0 };
// @ts-expect-error: no such type
export const noType: Action = { type: "pass" };
