/** The defaults of the tools, however they are served. The command line shows them without loading the tools. */
export const DEFAULT_LIMITS = { budget: 20_000, maxShells: 8 } as const;

export const MIN_BUDGET = 1000;
