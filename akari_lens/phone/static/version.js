// The build writes the name of the engine's folder here.
export const ENGINE = "engine-000000000000";
