/** The sub-path that the site was built for, with no slash at its end. Empty at the root of a host. */
export const BASE_PATH = process.env.NEXT_PUBLIC_BASE_PATH ?? '';
