// An object is converted to a primitive while it is being converted to one.
const price = {
  valueOf() { return 5 },
  toString() { return '$' + +this + ' ' + this * 2 + ' ' + (10 / this) + ' ' + Number(this) + ' ' + (this > 4) },
};
class Version {
  toString() { return '1.2' }
  valueOf() { return parseFloat(`${this}`) + String(this).length }
}
function Count() {}
Count.prototype.valueOf = function () { return 3 };
Count.prototype.toString = function () { const self = this; return self + ' items' };
console.log([`${price}`, +new Version(), String(new Count())].join('|'));
