<?xml version="1.0" ?>

<verbosegc version="gctap-0.1.0">

<initialized timestamp="Dec 25 17:11:49 2026" >
  <attribute name="pageSize" value="0x1000" />
  <system>
    <attribute name="physicalMemory" value="17179869184" />
    <attribute name="numCPUs" value="2" />
    <attribute name="architecture" value="x86_64" />
    <attribute name="os" value="Linux" />
    <attribute name="osVersion" value="6.1.0" />
  </system>
  <vmargs>
    <vmarg name="./pool-demo" />
  </vmargs>
  <origin pid="25889" heap="1" uptimeus="0" />
  <process program="pool-demo" parent="25838" run="25889-1798218709679660" epochus="1798218709679989" />
  <collector name="wrap">
    <setting name="GCTAP_WRAP" value="pool_trim" />
  </collector>
  <format version="1" />
</initialized>

<sys id="1" timestamp="Dec 25 17:11:49 2026" intervalms="14.048">
  <time totalms="4.172" />
  <origin pid="25889" heap="1" uptimeus="14048" />
  <call name="pool_trim" result="12582912" residentbefore="14745600" residentafter="2207744">
    <argument type="ptr" value="0x55c546906910" />
  </call>
  <usage residentbytes="2211840" userus="13068" systemus="8712" gctapus="0" />
  <stack>
    <frame object="./pool-demo" offset="0x1191" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./pool-demo" offset="0x1201" />
  </stack>
</sys>

<sys id="2" timestamp="Dec 25 17:11:49 2026" intervalms="35.789">
  <time totalms="9.332" />
  <origin pid="25889" heap="1" uptimeus="54010" />
  <call name="pool_trim" result="25690112" residentbefore="27979776" residentafter="2289664">
    <argument type="ptr" value="0x55c546906910" />
  </call>
  <usage residentbytes="2289664" userus="35407" systemus="31473" gctapus="452" />
  <stack>
    <frame object="./pool-demo" offset="0x1191" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./pool-demo" offset="0x1201" />
  </stack>
</sys>

<sys id="3" timestamp="Dec 25 17:11:49 2026" intervalms="87.893">
  <time totalms="13.486" />
  <origin pid="25889" heap="1" uptimeus="151237" />
  <call name="pool_trim" result="38273024" residentbefore="40824832" residentafter="2551808">
    <argument type="ptr" value="0x55c546906910" />
  </call>
  <usage residentbytes="2551808" userus="64101" systemus="104164" gctapus="577" />
  <stack>
    <frame object="./pool-demo" offset="0x1191" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./pool-demo" offset="0x1201" />
  </stack>
</sys>

<sys id="4" timestamp="Dec 25 17:11:49 2026" intervalms="101.831">
  <time totalms="16.662" />
  <origin pid="25889" heap="1" uptimeus="266555" />
  <call name="pool_trim" result="51118080" residentbefore="53669888" residentafter="2551808">
    <argument type="ptr" value="0x55c546906910" />
  </call>
  <usage residentbytes="2551808" userus="99544" systemus="187142" gctapus="707" />
  <stack>
    <frame object="./pool-demo" offset="0x1191" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./pool-demo" offset="0x1201" />
  </stack>
</sys>

<sys id="5" timestamp="Dec 25 17:11:50 2026" intervalms="110.878">
  <time totalms="21.190" />
  <origin pid="25889" heap="1" uptimeus="394095" />
  <call name="pool_trim" result="63963136" residentbefore="66777088" residentafter="2813952">
    <argument type="ptr" value="0x55c546906910" />
  </call>
  <usage residentbytes="2813952" userus="143543" systemus="275125" gctapus="840" />
  <stack>
    <frame object="./pool-demo" offset="0x1191" />
    <frame object="./libc.so.6" offset="0x2724a" />
    <frame object="./libc.so.6" offset="0x27305" symbol="__libc_start_main" />
    <frame object="./pool-demo" offset="0x1201" />
  </stack>
</sys>

<finished timestamp="Dec 25 17:11:50 2026">
  <origin pid="25889" heap="1" uptimeus="415534" />
  <usage residentbytes="2027520" userus="143617" systemus="275266" gctapus="979" />
</finished>

</verbosegc>
