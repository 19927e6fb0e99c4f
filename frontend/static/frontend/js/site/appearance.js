// A blocking script, not a module, so that the first paint is already in the chosen theme.
{
  const root = document.documentElement;
  try {
    // The offline pages are the same for everyone, so they take the account's preferences from `offline-store.js`.
    const kept = "offline" in root.dataset && JSON.parse(localStorage.getItem("spiderette.offline.player") ?? "{}");
    if (kept?.preferences) root.dataset.account = JSON.stringify(kept.preferences);
  } catch {
    // Storage is blocked, so it holds nothing.
  }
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
