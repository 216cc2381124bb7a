const GUEST_ID = /^guest-([0-9a-f]{4})[0-9a-f]{12}$/;

/** What to call a player. A guest's own choice is marked, so that nobody can pass as a named player. */
export function playerName({ player, name }: { player: string; name?: string }): string {
  if (name?.trim()) return `${name.trim()} (guest)`;
  const digits = player.match(GUEST_ID)?.[1];
  return digits ? `Guest ${digits.toUpperCase()}` : player;
}
