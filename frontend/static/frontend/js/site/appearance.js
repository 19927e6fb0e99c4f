// A blocking script, not a module, so that the first paint is already in the chosen theme.
try {
  for (const name of ["theme", "deck", "motion"]) {
    const value = localStorage.getItem(`spiderette.${name}`);
    if (value) document.documentElement.dataset[name] = value;
  }
} catch {
  // Storage is blocked: the defaults stand.
}
