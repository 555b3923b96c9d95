/** Starts the solver in a worker, and resolves once it can answer. */
export function load(options?: LoadOptions): Promise<Regicide>;

export interface LoadOptions {
  /** Gets the share, from 0 to 1, of each download: at the start, and when a network is needed. */
  onProgress?: (share: number) => void;
  /** Fetches the solo networks at the start, and not at the first hint. */
  preload?: boolean;
}

/** In a request a move may also be text, such as "play 9C", and a seed a number. */
type Given<T> = T extends (infer Item)[]
  ? Given<Item>[]
  : T extends object
    ?
        | { [Name in keyof T]: Name extends "seed" ? T[Name] | number : Given<T[Name]> }
        | (keyof Api.Move extends keyof T ? string : never)
    : T;

type Stop = AbortSignal | { signal?: AbortSignal };

/** Requests and replies are the JSON of the HTTP API. */
export class Regicide {
  /** As `load`, without waiting. */
  constructor(options?: LoadOptions);
  /** Resolves once the solver can answer. */
  start(): Promise<void>;
  call<Method extends keyof Api.Calls>(
    method: Method,
    request?: Given<Api.Calls[Method]["request"]>,
    signal?: Stop,
  ): Promise<Api.Calls[Method]["response"]>;
  /** Leaving the loop stops the work. */
  stream<Method extends keyof Api.Streams>(
    method: Method,
    request?: Given<Api.Streams[Method]["request"]>,
    signal?: Stop,
  ): AsyncGenerator<Api.Streams[Method]["response"], void>;
  /** Frees the solver's memory, and ends its calls. A later call starts it again. */
  close(): void;
}

export class RegicideError extends Error {
  /**
   * The API's, such as `invalid_argument`. `unavailable` may pass: a download failed, or the worker
   * was killed. `unsupported` means that the browser cannot run the solver.
   */
  code: string;
}
