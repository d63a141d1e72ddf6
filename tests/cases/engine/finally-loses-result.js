const fail = () => { throw 'thrown' };
function f() { try { return 'result' } finally { try { [1, 2].forEach(fail) } catch (e) {} try { fail(3) } catch (e) {} } }
console.log(f());
