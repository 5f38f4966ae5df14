import { createSavedStore } from "../state/store";
import { Icon } from "../ui/Icon";

/** "light" or "dark". Until the switch is pressed it is neither, and the page follows the system. */
const theme = createSavedStore("theme");
const applyTheme = () => document.documentElement.setAttribute("data-theme", theme.get());
applyTheme();
theme.subscribe(applyTheme);

function toggle() {
  const isDark = theme.get() ? theme.get() === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  theme.set(isDark ? "light" : "dark");
}

export function ThemeSwitch() {
  return (
    <button type="button" class="theme-switch" aria-label="Switch between light and dark" onClick={toggle}>
      <Icon name="contrast" />
    </button>
  );
}
