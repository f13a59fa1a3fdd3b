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
    <vmarg name="every-way" />
  </vmargs>
  <origin pid="25884" heap="1" uptimeus="0" />
  <process program="libgc-modes" parent="25838" run="25884-1798218709280152" epochus="1798218709280608" />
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

<af type="tenured" id="1" timestamp="Dec 25 17:11:49 2026" intervalms="0.163">
  <time exclusiveaccessms="0.001" threads="0" />
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <gc type="global" id="1" totalid="1" intervalms="0.163">
    <timesms mark="0.082" sweep="0.003" total="0.097" />
    <tenured freebytes="65536" totalbytes="65536" percent="100" />
  </gc>
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <time totalms="0.097" />
  <origin pid="25884" heap="1" uptimeus="163" />
  <allocated bytes="0" />
  <stopped us="84" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="2203648" userus="2798" systemus="0" gctapus="157" />
  <stack>
    <frame object="./libgc.so.1" offset="0x16a09" />
    <frame object="./libgc.so.1" offset="0x18ff7" />
    <frame object="./libgc.so.1" offset="0x1a260" symbol="GC_init" />
    <frame object="./libgc-modes" offset="0x22e8" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</af>

<sys id="1" timestamp="Dec 25 17:11:49 2026" intervalms="0.391">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <gc type="global" id="2" totalid="2" intervalms="0.131">
    <timesms mark="0.055" sweep="0.003" total="0.069" />
    <tenured freebytes="65536" totalbytes="65536" percent="100" />
  </gc>
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <time totalms="0.069" />
  <origin pid="25884" heap="1" uptimeus="391" />
  <allocated bytes="0" />
  <stopped us="56" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <stack>
    <frame object="./libgc.so.1" offset="0x16a09" />
    <frame object="./libgc.so.1" offset="0x18ff7" />
    <frame object="./libgc.so.1" offset="0x1e02f" />
    <frame object="./libgc.so.1" offset="0x1e11d" symbol="GC_gcollect" />
    <frame object="./libgc-modes" offset="0x2aad" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</sys>

<sys id="2" timestamp="Dec 25 17:11:49 2026" intervalms="0.033">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="65536" totalbytes="65536" percent="100" />
  <gc type="global" id="3" totalid="3" intervalms="0.033">
    <timesms mark="0.056" sweep="0.009" total="0.071" />
    <tenured freebytes="0" totalbytes="0" percent="0" />
  </gc>
  <tenured freebytes="0" totalbytes="0" percent="0" />
  <time totalms="0.071" />
  <origin pid="25884" heap="1" uptimeus="495" />
  <allocated bytes="0" />
  <stopped us="57" />
  <unmapped bytes="65536" />
  <accuracy before="estimate" />
  <stack>
    <frame object="./libgc.so.1" offset="0x16a09" />
    <frame object="./libgc.so.1" offset="0x18ff7" />
    <frame object="./libgc.so.1" offset="0x1e02f" />
    <frame object="./libgc-modes" offset="0x2ab2" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</sys>

<sys id="3" timestamp="Dec 25 17:11:49 2026" intervalms="0.036">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="0" totalbytes="0" percent="0" />
  <gc type="global" id="4" totalid="4" intervalms="0.036">
    <timesms mark="0.057" sweep="0.002" total="0.064" />
    <tenured freebytes="0" totalbytes="0" percent="0" />
  </gc>
  <tenured freebytes="0" totalbytes="0" percent="0" />
  <time totalms="0.064" />
  <origin pid="25884" heap="1" uptimeus="602" />
  <allocated bytes="0" />
  <stopped us="58" />
  <unmapped bytes="65536" />
  <accuracy before="estimate" />
  <stack>
    <frame object="./libgc.so.1" offset="0x16a09" />
    <frame object="./libgc.so.1" offset="0x18ff7" />
    <frame object="./libgc.so.1" offset="0x1e02f" />
    <frame object="./libgc-modes" offset="0x2abf" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</sys>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="65536" newsize="131072">
  <origin pid="25884" heap="1" uptimeus="827" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="131072" newsize="196608">
  <origin pid="25884" heap="1" uptimeus="912" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="196608" newsize="262144">
  <origin pid="25884" heap="1" uptimeus="981" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="262144" newsize="331776">
  <origin pid="25884" heap="1" uptimeus="1054" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="331776" newsize="421888">
  <origin pid="25884" heap="1" uptimeus="1131" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="421888" newsize="544768">
  <origin pid="25884" heap="1" uptimeus="1237" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="544768" newsize="708608">
  <origin pid="25884" heap="1" uptimeus="1371" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="708608" newsize="925696">
  <origin pid="25884" heap="1" uptimeus="1548" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="925696" newsize="1216512">
  <origin pid="25884" heap="1" uptimeus="1777" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="1216512" newsize="1601536">
  <origin pid="25884" heap="1" uptimeus="2049" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="1601536" newsize="2117632">
  <origin pid="25884" heap="1" uptimeus="2391" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="2117632" newsize="2805760">
  <origin pid="25884" heap="1" uptimeus="2996" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="2805760" newsize="3723264">
  <origin pid="25884" heap="1" uptimeus="3723" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="3723264" newsize="4943872">
  <origin pid="25884" heap="1" uptimeus="4770" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="4943872" newsize="6574080">
  <origin pid="25884" heap="1" uptimeus="5700" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="6574080" newsize="8744960">
  <origin pid="25884" heap="1" uptimeus="6933" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="8744960" newsize="11640832">
  <origin pid="25884" heap="1" uptimeus="8474" />
</heap-resized>

<heap-resized timestamp="Dec 25 17:11:49 2026" oldsize="11640832" newsize="15503360">
  <origin pid="25884" heap="1" uptimeus="10373" />
</heap-resized>

<sys id="4" timestamp="Dec 25 17:11:49 2026" intervalms="10.658">
  <time exclusiveaccessms="0.001" threads="0" />
  <tenured freebytes="2687168" totalbytes="15503360" percent="17" />
  <gc type="global" id="5" totalid="5" intervalms="10.658">
    <timesms mark="2.353" sweep="0.096" total="2.642" />
    <tenured freebytes="13899248" totalbytes="15503360" percent="89" />
  </gc>
  <tenured freebytes="13899248" totalbytes="15503360" percent="89" />
  <time totalms="2.642" />
  <origin pid="25884" heap="1" uptimeus="11324" />
  <allocated bytes="12816192" />
  <stopped us="2356" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="16142336" userus="12444" systemus="4148" gctapus="526" />
  <stack>
    <frame object="./libgc.so.1" offset="0x16a09" />
    <frame object="./libgc.so.1" offset="0x18ff7" />
    <frame object="./libgc.so.1" offset="0x18cec" />
    <frame object="./libgc.so.1" offset="0x194c2" symbol="GC_collect_a_little" />
    <frame object="./libgc-modes" offset="0x2b1c" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</sys>

<sys id="5" timestamp="Dec 25 17:11:49 2026" intervalms="0.332">
  <time exclusiveaccessms="0.000" threads="0" />
  <tenured freebytes="13899248" totalbytes="15503360" percent="89" />
  <gc type="global" id="6" totalid="6" intervalms="0.332">
    <timesms mark="3.402" sweep="0.102" total="3.598" />
    <tenured freebytes="13899248" totalbytes="15503360" percent="89" />
  </gc>
  <tenured freebytes="13899248" totalbytes="15503360" percent="89" />
  <time totalms="3.598" />
  <origin pid="25884" heap="1" uptimeus="14300" />
  <allocated bytes="0" />
  <stopped us="3406" />
  <unmapped bytes="0" />
  <accuracy before="estimate" />
  <usage residentbytes="16142336" userus="16370" systemus="4148" gctapus="847" />
  <stack>
    <frame object="./libgc.so.1" offset="0x16a09" />
    <frame object="./libgc.so.1" offset="0x18ff7" />
    <frame object="./libgc.so.1" offset="0x1e02f" />
    <frame object="./libgc.so.1" offset="0x1e11d" symbol="GC_gcollect" />
    <frame object="./libgc-modes" offset="0x233a" symbol="main" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./libgc-modes" offset="0x23a1" symbol="_start" />
  </stack>
</sys>

<finished timestamp="Dec 25 17:11:49 2026">
  <origin pid="25884" heap="1" uptimeus="18260" />
  <usage residentbytes="16146432" userus="16484" systemus="4148" gctapus="1164" />
</finished>

</verbosegc>
