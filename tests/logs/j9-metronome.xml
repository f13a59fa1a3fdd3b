<?xml version="1.0" ?>

<verbosegc xmlns="http://www.ibm.com/j9/verbosegc" version="9f8e7d6_CMPRSS">

<initialized id="1" timestamp="2031-03-04T09:15:00.000">
  <attribute name="gcPolicy" value="-Xgcpolicy:metronome" />
  <attribute name="maxHeapSize" value="0x2710" />
  <attribute name="initialHeapSize" value="0x2710" />
</initialized>

<trigger-start id="2" timestamp="2031-03-04T09:15:02.000" />
<cycle-start id="3" type="global" contextid="0" timestamp="2031-03-04T09:15:02.000" intervalms="2000.000" />
<gc-op id="4" type="heartbeat" contextid="3" timestamp="2031-03-04T09:15:03.000">
  <quanta quantumCount="60" quantumType="mark" minTimeMs="0.400" meanTimeMs="2.900" maxTimeMs="24.000" maxTimestampMs="310.000" />
  <exclusiveaccess-info minTimeMs="0.050" meanTimeMs="0.100" maxTimeMs="1.000" />
  <free-mem type="heap" minBytes="3000" meanBytes="3500" maxBytes="4000" />
  <thread-priority maxPriority="11" minPriority="11" />
</gc-op>
<gc-op id="5" type="heartbeat" contextid="3" timestamp="2031-03-04T09:15:03.500">
  <quanta quantumCount="20" quantumType="sweep" minTimeMs="0.900" meanTimeMs="1.900" maxTimeMs="2.900" maxTimestampMs="20.000" />
  <exclusiveaccess-info minTimeMs="0.100" meanTimeMs="0.100" maxTimeMs="0.100" />
  <free-mem type="heap" minBytes="3000" meanBytes="5000" maxBytes="7000" />
  <thread-priority maxPriority="11" minPriority="11" />
</gc-op>
<cycle-end id="6" type="global" contextid="3" timestamp="2031-03-04T09:15:03.500" />
<trigger-end id="7" timestamp="2031-03-04T09:15:03.500" />

<trigger-start id="8" timestamp="2031-03-04T09:15:06.000" />
<cycle-start id="9" type="global" contextid="0" timestamp="2031-03-04T09:15:06.000" intervalms="4000.000" />
<gc-op id="10" type="heartbeat" contextid="9" timestamp="2031-03-04T09:15:07.000">
  <quanta quantumCount="10" quantumType="mark" minTimeMs="2.900" meanTimeMs="2.900" maxTimeMs="2.900" maxTimestampMs="0.000" />
  <exclusiveaccess-info minTimeMs="0.100" meanTimeMs="0.100" maxTimeMs="0.100" />
  <free-mem type="heap" minBytes="100" meanBytes="900" maxBytes="2000" />
  <thread-priority maxPriority="11" minPriority="11" />
</gc-op>
<gc-op id="11" type="syncgc" timems="20.000" contextid="9" timestamp="2031-03-04T09:15:07.020">
  <syncgc-info reason="out of memory" totalBytesRequested="8000" exclusiveaccessTimeMs="0.000" threadPriority="11" />
  <free-mem-delta type="heap" bytesBefore="100" bytesAfter="6000" />
</gc-op>
<cycle-end id="12" type="global" contextid="9" timestamp="2031-03-04T09:15:07.020" />
<out-of-memory id="13" timestamp="2031-03-04T09:15:07.020" memorySpaceName="Metronome" memorySpaceAddress="00AA" />

</verbosegc>
