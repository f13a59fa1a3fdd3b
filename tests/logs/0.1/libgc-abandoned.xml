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
    <vmarg name="cancel" />
    <vmarg name="3" />
  </vmargs>
  <origin pid="25888" heap="1" uptimeus="0" />
  <process program="libgc-modes" parent="25838" run="25888-1798218709348756" epochus="1798218709349213" />
  <collector name="libgc" version="8.2.2">
    <setting name="GC_INITIAL_HEAP_SIZE" value="65536" />
    <setting name="GC_FREE_SPACE_DIVISOR" value="3" />
    <setting name="GC_MARKERS" value="1" />
    <setting name="GC_ALL_INTERIOR_POINTERS" value="1" />
    <setting name="GC_ENABLE_INCREMENTAL" value="0" />
    <setting name="GCTAP_LIVE" value="exact" />
  </collector>
  <format version="1" />
</initialized>

<af type="tenured" id="1" timestamp="Dec 25 17:11:49 2026" intervalms="0.193">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <gc type="global" id="1" totalid="1" intervalms="0.193">
    <timesms mark="0.129" sweep="0.003" total="0.144" />
    <tenured freebytes="65536" totalbytes="65536" percent="100" />
  </gc>
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <time totalms="0.144" />
  <origin pid="25888" heap="1" uptimeus="193" />
  <allocated bytes="0" />
  <stopped us="131" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="2297856" userus="2542" systemus="0" gctapus="188" />
</af>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="65536" newsize="131072">
  <origin pid="25888" heap="1" uptimeus="452" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="131072" newsize="196608">
  <origin pid="25888" heap="1" uptimeus="509" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="196608" newsize="266240">
  <origin pid="25888" heap="1" uptimeus="560" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="266240" newsize="356352">
  <origin pid="25888" heap="1" uptimeus="621" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="356352" newsize="479232">
  <origin pid="25888" heap="1" uptimeus="688" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="479232" newsize="643072">
  <origin pid="25888" heap="1" uptimeus="776" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="643072" newsize="860160">
  <origin pid="25888" heap="1" uptimeus="888" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="860160" newsize="1150976">
  <origin pid="25888" heap="1" uptimeus="1035" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="1150976" newsize="1536000">
  <origin pid="25888" heap="1" uptimeus="1232" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="1536000" newsize="2052096">
  <origin pid="25888" heap="1" uptimeus="1485" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="2052096" newsize="2740224">
  <origin pid="25888" heap="1" uptimeus="1911" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="2740224" newsize="3657728">
  <origin pid="25888" heap="1" uptimeus="2420" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="3657728" newsize="4878336">
  <origin pid="25888" heap="1" uptimeus="3055" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="4878336" newsize="6508544">
  <origin pid="25888" heap="1" uptimeus="3905" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="6508544" newsize="8679424">
  <origin pid="25888" heap="1" uptimeus="5009" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="8679424" newsize="11575296">
  <origin pid="25888" heap="1" uptimeus="6631" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="11575296" newsize="15437824">
  <origin pid="25888" heap="1" uptimeus="8612" />
</heap-resized>

<sys id="1" timestamp="Dec 25 17:11:49 2026" intervalms="9.504">
  <time exclusiveaccessms="0.002" threads="0" />
  <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  <gc type="global" id="2" totalid="2" intervalms="9.165">
    <timesms mark="7.093" sweep="0.110" total="7.421" />
    <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  </gc>
  <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  <time totalms="7.421" />
  <origin pid="25888" heap="1" uptimeus="9504" />
  <allocated bytes="12816208" />
  <stopped us="7097" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="16240640" userus="15638" systemus="3909" gctapus="343" />
</sys>

<abandoned timestamp="Dec 25 17:11:49 2026" us="98">
  <origin pid="25888" heap="1" uptimeus="17419" />
</abandoned>

<sys id="2" timestamp="Dec 25 17:11:49 2026" intervalms="300.749">
  <time exclusiveaccessms="0.002" threads="0" />
  <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  <gc type="global" id="3" totalid="3" intervalms="300.749">
    <timesms mark="6.839" sweep="0.099" total="7.207" />
    <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  </gc>
  <tenured freebytes="2621616" totalbytes="15437824" percent="16" />
  <time totalms="7.207" />
  <origin pid="25888" heap="1" uptimeus="317675" />
  <allocated bytes="0" />
  <stopped us="6844" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="16240640" userus="23519" systemus="3919" gctapus="929" />
</sys>

<finished timestamp="Dec 25 17:11:49 2026">
  <origin pid="25888" heap="1" uptimeus="325454" />
  <usage residentbytes="16244736" userus="23599" systemus="3933" gctapus="1448" />
</finished>

</verbosegc>
