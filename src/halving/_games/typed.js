// Whole numbers, as people type them.

const DIGITS = /^(\d+|[1-9]\d{0,2}([,_ ]\d{3})+)$/; // 1000000, 1,000,000 or 1 000 000
const SCIENTIFIC = /^(\d+)(?:\.(\d+))?e\+?(\d{1,3})$/i; // 1e6 or 2.5e6
const POWER = /^(\d{1,20}) *(?:\^|\*\*) *(\d{1,3}) *(?:([+-]) *(\d+))?$/; // 10^6, 10**6 or 2^20 - 1
const SUPERSCRIPT = /[²³¹⁰-⁹]/; // as in 10⁶, which normalizing would turn into 106

/**
 * Return the whole number that some text stands for, if any.
 * "1.000" and "1,5" stand for none, since they mean different things in different countries.
 * @param {string} typed
 */
function readWhole(typed) {
  if (SUPERSCRIPT.test(typed)) return undefined;
  const text = typed.normalize("NFKD").trim();
  if (DIGITS.test(text)) return BigInt(text.replace(/\D/g, ""));

  const scientific = SCIENTIFIC.exec(text);
  if (scientific) {
    const [, whole, decimals = "", exponent] = scientific;
    const scaled = BigInt(whole + decimals) * 10n ** BigInt(exponent);
    const scale = 10n ** BigInt(decimals.length);
    return scaled % scale === 0n ? scaled / scale : undefined;
  }

  const power = POWER.exec(text);
  if (!power) return undefined;
  const [, base, exponent, sign = "+", offset = "0"] = power;
  return BigInt(base) ** BigInt(exponent) + BigInt(sign + offset);
}
