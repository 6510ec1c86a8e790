// Reading a session's log. The plugin never writes to it: the host will not open a log that holds
// an event type it does not know.

/** @param {Dsh.Session} session */
export function eventsOf(session) {
  return session.snapshotEvents?.() ?? session.events ?? [];
}
