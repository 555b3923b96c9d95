/** How the solver stands in an exported site. */
interface DeviceState {
  /** The share of the download or start that is under way, if one is. */
  loading?: number;
  /** Every file is stored for flight mode. */
  offline: boolean;
}

/** The export writes this at the top of the service worker. */
declare const SITE: { version: string; hashes: Record<string, string> };
