// Placed in front of a workload. Calls `work` for a second to warm up and for another to time it, then prints
// one JSON line: the mean time of a call in ms, and what a call gives.
function repeat(work) {
  function mean() {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < 1000; calls++) work();
    return (performance.now() - start) / calls;
  }
  mean();
  console.log(JSON.stringify({ ms: mean(), output: work() }));
}
