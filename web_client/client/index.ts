/** The version of the wire protocol that this client speaks. */
export const PROTOCOL = 1;
