// Messages for whoever runs the host.

/**
 * The host's logger prints nothing unless an exporter is set up, so this goes to standard error.
 * @param {string} message
 */
export function report(message) {
  console.error(`dsh-cardwright: ${message}`);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
