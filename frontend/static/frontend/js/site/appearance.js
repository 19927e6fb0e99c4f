// A blocking script, not a module, so that the first paint is already in the chosen theme.
{
  const root = document.documentElement;
  const ofAccount = JSON.parse(root.dataset.account ?? "{}");
  const usesStorage = !root.dataset.account || "adoptsPreferences" in root.dataset;
  for (const name of ["theme", "deck", "print", "hand", "motion", "rivals"]) {
    try {
      const value = ofAccount[name] ?? (usesStorage && localStorage.getItem(`spiderette.${name}`));
      if (value) root.dataset[name] = value;
    } catch {
      // Storage is blocked: the default stands.
    }
  }
}
