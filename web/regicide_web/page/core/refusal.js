/** What the service says no to. */

/** Its message is for people, without the path of the field. */
export class Refusal extends Error {
  /** @param {{code?: string, message?: string}} error */
  constructor({ code = "unknown", message = "the server gave no reason" }) {
    super(message.replace(/^[\w.[\]]+: /, ""));
    this.code = code;
    this.field = /^([\w.[\]]+): /.exec(message)?.[1] ?? "";
    const index = /\b(?:turns|moves)\[(\d+)/.exec(this.field)?.[1];
    /** The index of the move at fault, if one is. */
    this.turn = index === undefined ? undefined : Number(index);
  }

  /** The message after its place: the move's number, or else the field's name. */
  get located() {
    const name = this.field.replace(/.*\.|^text$/, "").replaceAll("_", " ");
    if (this.turn === undefined) return name ? `${name}: ${this.message}` : this.message;
    const part = this.message.startsWith("cannot") || name.endsWith("]") ? "" : `, ${name}`;
    return `move ${this.turn + 1}${part}: ${this.message}`;
  }
}

/**
 * For `catch`: passes on a refusal, ignores a call that was given up, and lets a bug through.
 * @param {(refusal: Refusal) => void} handle
 */
export function onRefusal(handle) {
  return (/** @type {unknown} */ error) => {
    if (error instanceof Refusal) handle(error);
    else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  };
}
