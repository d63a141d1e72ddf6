const quiet = () => { try { throw 'other' } catch (e) {} };
try {
  try { throw 'first' } catch (e) { throw 'second' } finally { quiet() }
} catch (e) { console.log(e) }
