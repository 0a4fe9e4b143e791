// Why a rule does not run. The web API says so by the names of its fields, which no one sees here.

/** The first that fits counts. @type {[RegExp, string][]} */
const PLAIN = [
  [/stands for no device/, "its device is no longer on this dashboard"],
  [/first EVENTOR widget/, "it is in a second set of rules, and only a dashboard's first set runs"],
  [/first NOTIFICATION widget/, "the dashboard has an earlier rule for alarms, and only that one runs"],
  [/needs a value, and a pin/, "it needs a pin and a value"],
  [/pinType/, "it needs a pin"],
  [/exactly one of trigger/, "it needs exactly one thing that sets it off"],
  [/needs a condition/, "it needs a condition"],
  [/only SETPIN and NOTIFY/, "it runs only once the rule's time has been entered anew"],
  [/startTime or|needs a localTime|second of the UTC day/, "it needs a time of day"],
  [/needs a (start|stop)Value/, "each of its times needs a value"],
  [/left and right/, "it needs two numbers, the smaller one first"],
  [/^[A-Z_]+ needs a number/, "it needs a number"],
  [/^[A-Z_]+ needs a value/, "it needs a text to compare with"],
  [/^[A-Z_]+ needs a message/, "it needs a message"],
  [/needs a url/, "it needs an address that begins with https:// or http://"],
  [/^days lists/, "it needs at least one day"],
  [/^tzName/, "the server does not know its time zone"],
  [/^its type is/, "the server cannot do what it asks for"],
  [/^not a value of/, "the property cannot have that value"],
];

/** @param {string} problem a rule's, or the cause of a refusal to store one */
export function inPlainWords(problem) {
  const [, lead = "", cause = problem] = /^((?:the rule would not run: )?(?:action \d+: )?)(.*)$/s.exec(problem) ?? [];
  return lead + (PLAIN.find(([pattern]) => pattern.test(cause))?.[1] ?? cause);
}
