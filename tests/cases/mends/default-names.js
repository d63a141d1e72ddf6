// A function that is the default in a pattern takes the name of its variable.
let assigned, renamed;
const holder = {};
({ assigned = () => {}, key: renamed = class {}, other: holder.member = function () {} } = {});
const inArrow = ({ onClick = function () {} }) => onClick.name;
console.log([assigned.name, renamed.name, holder.member.name, inArrow({})].join());
