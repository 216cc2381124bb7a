// What only a swarm in 3D needs, as one module to fetch.

export { along, meetMiddleOfBox } from "../../views/space/picking.ts";
export { SpaceLayout } from "../space-layout.ts";
export { Steering } from "../steering.ts";
