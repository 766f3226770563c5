import { describe, expect, it } from "vitest";
import { idOf, normalise } from "../../domain/ids.ts";

describe("an id", () => {
  it.each([
    ["Íñigo Núñez", "inigo-nunez"],
    ["inigo-nunez", "inigo-nunez"],
    ["I\u0301n\u0303igo", "inigo"],
    ["  Thug #12! ", "thug-12"],
    ["-a--b-", "a-b"],
    ["a-b_c", "a-b-c"],
    ["irena-B", "irena-b"],
    ["Irena", "irena"],
    ["Søren Łukasz Đorđe Işık Weiß", "soren-lukasz-dorde-isik-weiss"],
    ["Nguyễn", "nguyen"],
    ["Ｉｒｅｎａ", "irena"],
    ["Οδυσσέας", "οδυσσεας"],
    ["Андрей", "андрей"],
    ["がくと", "がくと"],
    ["काली", "काली"],
    ["민준", "민준"],
    ["🦇 !", ""],
  ])("for %j is %j", (name, id) => {
    expect(idOf(name)).toBe(id);
  });

  it("is cut to 120 bytes, between letters and with no hyphen left hanging", () => {
    expect(idOf("a".repeat(121))).toBe("a".repeat(120));
    expect(idOf(`a${"吸".repeat(50)}`)).toBe(`a${"吸".repeat(39)}`);
    expect(idOf(`${"a".repeat(119)} b`)).toBe("a".repeat(119));
  });
});

describe("folded text", () => {
  it("loses case and accents, and nothing else", () => {
    expect(normalise("Light Pistol (.22)")).toBe("light pistol (.22)");
    expect(normalise("¡Puñal, Daga!")).toBe("¡punal, daga!");
  });
});
