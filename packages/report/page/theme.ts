import { button, element } from "./dom.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const listeners: (() => void)[] = [];

/** Switches between light and dark. Until it is pressed, the page follows the system. */
export function themeButton(): HTMLElement {
  return button("Light / dark", () => {
    const { style } = document.documentElement;
    const dark = style.colorScheme ? style.colorScheme === "dark" : systemIsDark.matches;
    style.colorScheme = dark ? "light" : "dark";
    for (const listener of listeners) listener();
  });
}

export function onThemeChange(listener: () => void): void {
  listeners.push(listener);
  systemIsDark.addEventListener("change", listener);
}

/** A colour of style.css as it is now, for a canvas, which cannot read variables. */
export function themeColor(name: string, opacity = 1): string {
  const probe = document.body.appendChild(element("span"));
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color.replace(")", `, ${opacity})`);
}
