<?xml version="1.0" ?>

<verbosegc version="gctap-0.1.0">

<initialized timestamp="Dec 25 17:11:49 2026" >
  <attribute name="gcPolicy" value="mark-sweep" />
  <attribute name="initialHeapSize" value="0x10000" />
  <attribute name="pageSize" value="0x1000" />
  <attribute name="gcthreads" value="1" />
  <system>
    <attribute name="physicalMemory" value="17179869184" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./libgc-modes" />
    <vmarg name="churn" />
    <vmarg name="15000" />
  </vmargs>
  <origin pid="25885" heap="1" uptimeus="0" />
  <process program="libgc-modes" parent="25838" run="25885-1798218709304059" epochus="1798218709305014" />
  <collector name="libgc" version="8.2.2">
    <setting name="GC_INITIAL_HEAP_SIZE" value="65536" />
    <setting name="GC_FREE_SPACE_DIVISOR" value="3" />
    <setting name="GC_MARKERS" value="1" />
    <setting name="GC_ALL_INTERIOR_POINTERS" value="1" />
    <setting name="GC_ENABLE_INCREMENTAL" value="0" />
    <setting name="GCTAP_LIVE" value="blocks" />
  </collector>
  <format version="1" />
</initialized>

<af type="tenured" id="1" timestamp="Dec 25 17:11:49 2026" intervalms="0.393">
  <time exclusiveaccessms="0.002" threads="0" />
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <gc type="global" id="1" totalid="1" intervalms="0.393">
    <timesms mark="0.192" sweep="0.010" total="0.226" />
    <tenured freebytes="65536" totalbytes="65536" percent="100" />
  </gc>
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <time totalms="0.226" />
  <origin pid="25885" heap="1" uptimeus="393" />
  <allocated bytes="0" />
  <stopped us="196" />
  <unmapped bytes="0" />
  <accuracy before="upper-bound" after="upper-bound" />
  <usage residentbytes="2293760" userus="4997" systemus="0" gctapus="380" />
</af>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="65536" newsize="131072">
  <origin pid="25885" heap="1" uptimeus="847" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="131072" newsize="196608">
  <origin pid="25885" heap="1" uptimeus="989" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="196608" newsize="266240">
  <origin pid="25885" heap="1" uptimeus="1115" />
</heap-resized>

<af type="tenured" id="2" timestamp="Dec 25 17:11:49 2026" intervalms="0.619">
  <minimum requested_bytes="64" />
  <time exclusiveaccessms="0.001" threads="0" />
  <tenured freebytes="0" totalbytes="266240" percent="0" />
  <gc type="global" id="2" totalid="2" intervalms="0.619">
    <timesms mark="0.123" sweep="0.007" total="0.149" />
    <tenured freebytes="4096" totalbytes="266240" percent="1" />
  </gc>
  <tenured freebytes="4096" totalbytes="266240" percent="1" />
  <time totalms="0.149" />
  <origin pid="25885" heap="1" uptimeus="1239" />
  <allocated bytes="262096" />
  <stopped us="125" />
  <unmapped bytes="0" />
  <accuracy before="upper-bound" after="upper-bound" requested="upper-bound" />
</af>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="266240" newsize="356352">
  <origin pid="25885" heap="1" uptimeus="1595" />
</heap-resized>

<af type="tenured" id="3" timestamp="Dec 25 17:11:49 2026" intervalms="0.351">
  <minimum requested_bytes="64" />
  <time exclusiveaccessms="0.001" threads="0" />
  <tenured freebytes="0" totalbytes="356352" percent="0" />
  <gc type="global" id="3" totalid="3" intervalms="0.351">
    <timesms mark="0.159" sweep="0.010" total="0.185" />
    <tenured freebytes="4096" totalbytes="356352" percent="1" />
  </gc>
  <tenured freebytes="4096" totalbytes="356352" percent="1" />
  <time totalms="0.185" />
  <origin pid="25885" heap="1" uptimeus="1740" />
  <allocated bytes="319360" />
  <stopped us="161" />
  <unmapped bytes="0" />
  <accuracy before="upper-bound" after="upper-bound" requested="upper-bound" />
  <usage residentbytes="2703360" userus="6275" systemus="0" gctapus="489" />
</af>

<af type="tenured" id="4" timestamp="Dec 25 17:11:49 2026" intervalms="0.392">
  <minimum requested_bytes="64" />
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="0" totalbytes="356352" percent="0" />
  <gc type="global" id="4" totalid="4" intervalms="0.392">
    <timesms mark="0.202" sweep="0.006" total="0.225" />
    <tenured freebytes="0" totalbytes="356352" percent="0" />
  </gc>
  <tenured freebytes="0" totalbytes="356352" percent="0" />
  <time totalms="0.225" />
  <origin pid="25885" heap="1" uptimeus="2319" />
  <allocated bytes="283536" />
  <stopped us="204" />
  <unmapped bytes="0" />
  <accuracy before="upper-bound" after="upper-bound" requested="upper-bound" />
</af>

<finished timestamp="Dec 25 17:11:49 2026">
  <origin pid="25885" heap="1" uptimeus="2655" />
  <usage residentbytes="2711552" userus="6996" systemus="0" gctapus="551" />
</finished>

</verbosegc>
