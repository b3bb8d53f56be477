import { address, without } from "../address.js";
import { button, element, withAttributes } from "../dom.js";
import type { Filter } from "../view.js";

/** Buttons of which one is pressed, at first the first. As a filter, it is active when another one is. */
export class Choice<Value> implements Filter {
  readonly element: HTMLElement;
  readonly keys: readonly [string];

  /** Pressing a button removes the keys of `ends` from the address. */
  constructor(
    private readonly title: string,
    private readonly options: Readonly<Record<string, Value>>,
    ends: readonly string[] = [],
  ) {
    const key = slugOf(title);
    const buttons = Object.keys(options).map((text, index) =>
      button(text, () => address.go({ [key]: index === 0 ? undefined : slugOf(text), ...without(ends) })),
    );
    const press = (): void => {
      for (const option of buttons) option.ariaPressed = String(option.textContent === this.chosen);
    };
    this.keys = [key];
    this.element = withAttributes(element("div.choice", ...buttons), { role: "group", "aria-label": title });
    address.watch(this.keys, press);
    press();
  }

  get value(): Value {
    return this.options[this.chosen];
  }

  label(): string | undefined {
    return this.chosen === Object.keys(this.options)[0] ? undefined : `${this.title}: ${this.chosen.toLowerCase()}`;
  }

  private get chosen(): string {
    const texts = Object.keys(this.options);
    return texts.find((text) => slugOf(text) === address.get(this.keys[0])) ?? texts[0];
  }
}

export function slugOf(text: string): string {
  return text.toLowerCase().replaceAll(" ", "-");
}
