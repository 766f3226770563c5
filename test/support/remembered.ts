/** Works a pure function out once for arguments that have the same JSON. */
export const remembered = (work) => {
  const known = new Map();
  return (...given) => {
    const key = JSON.stringify(given);
    if (!known.has(key)) known.set(key, work(...given));
    return known.get(key);
  };
};
